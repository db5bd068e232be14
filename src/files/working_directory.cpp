#include "files/working_directory.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace tickloop::files {

std::string WorkingDirectory::path() const {
  return folder_ ? folder_->path : std::filesystem::current_path().string();
}

int WorkingDirectory::descriptor() const {
  return folder_ ? folder_->descriptor.get() : AT_FDCWD;
}

std::string WorkingDirectory::spell(std::string_view path) const {
  if (!folder_ || path.empty() || path.starts_with('/')) return std::string(path);
  return (folder_->path + '/').append(path);
}

void WorkingDirectory::move_to(int descriptor, std::string real_path) {
  folder_ = std::make_shared<const Folder>(descriptor, std::move(real_path));
}

/// umask() can read the mask only by changing it, which another thread would see.
mode_t WorkingDirectory::process_umask() {
  constexpr mode_t kUsual = S_IWGRP | S_IWOTH;
  constexpr const char* kField = "\nUmask:";
  const int fd = ::open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  if (fd < 0) return kUsual;
  const io::Descriptor status(fd, "open");
  std::array<char, 256> start{};
  const char* field = ::read(fd, start.data(), start.size() - 1) > 0 ? std::strstr(start.data(), kField) : nullptr;
  return field == nullptr ? kUsual : static_cast<mode_t>(std::strtoul(field + std::strlen(kField), nullptr, 8));
}

}  // namespace tickloop::files
