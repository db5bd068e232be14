#include "modules/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "modules/errors.hpp"

namespace tickloop::modules {
namespace {

[[noreturn]] void fail_to_read(const std::string& path) {
  const int cause = errno;
  throw LoadError(strerrorname_np(cause),
                  fmt::format("Cannot read '{}': {}", path, std::generic_category().message(cause)));
}

class OpenFile {
 public:
  // Opening a named pipe would wait for a writer without O_NONBLOCK.
  explicit OpenFile(const std::string& path) : fd_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (fd_ < 0) fail_to_read(path);
  }
  ~OpenFile() { close(fd_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  [[nodiscard]] int fd() const { return fd_; }

 private:
  int fd_;
};

}  // namespace

FileKind kind_of(const std::string& path) {
  struct stat status{};
  // The system would stop reading the path at a null byte, and find some other file.
  if (path.find('\0') != std::string::npos || stat(path.c_str(), &status) != 0) return FileKind::missing;
  return S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::file;
}

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (path.find('\0') != std::string::npos || realpath(path.c_str(), resolved.data()) == nullptr) return std::nullopt;
  return resolved.data();
}

void check_size(const std::string& name, std::size_t size, std::size_t limit) {
  if (size <= limit) return;
  throw LoadError(
      "ERR_SOURCE_TOO_LARGE",
      fmt::format("'{}' is too large: it has {} bytes, and the limit is {} MiB", name, size, limit / kMebibyte),
      engine::ErrorType::range_error);
}

std::string read_file(const std::string& path, std::size_t limit) {
  if (path.find('\0') != std::string::npos) throw LoadError("EINVAL", "Cannot read a path that has a null byte");
  const OpenFile file(path);
  struct stat status{};
  if (fstat(file.fd(), &status) != 0) fail_to_read(path);
  if (!S_ISREG(status.st_mode)) throw LoadError("EINVAL", fmt::format("Cannot read '{}': not a regular file", path));
  check_size(path, static_cast<std::size_t>(status.st_size), limit);

  std::string content(static_cast<std::size_t>(status.st_size), '\0');
  std::size_t filled = 0;
  while (filled < content.size()) {
    const ssize_t count = read(file.fd(), content.data() + filled, content.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail_to_read(path);
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  content.resize(filled);
  return content;
}

}  // namespace tickloop::modules
