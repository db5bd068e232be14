#include "tickloop/env_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "modules/env_text.hpp"
#include "modules/source_text.hpp"

namespace tickloop {
namespace {

constexpr std::size_t kEnvFileLimit = 16 * modules::kMebibyte;

/// Unlike a source, the file may be a pipe, by which secrets stay off the disk.
std::string read_to_end(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  std::string text;
  std::array<char, 4096> chunk{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (text.size() <= kEnvFileLimit) continue;
    throw std::runtime_error(fmt::format("{:?} is too large: the limit is 16 MiB", path));
  }
  if (!file || std::ferror(file.get()) != 0) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), fmt::format("cannot read {:?}", path));
  }
  return text;
}

}  // namespace

std::map<std::string, std::string> read_env_file(const std::filesystem::path& file) {
  const std::string text = read_to_end(file);
  const auto refuse = [&file](const std::string& reason) {
    return std::runtime_error(fmt::format("{:?} is not UTF-8 text: {}. Save it as UTF-8", file.native(), reason));
  };
  if (text.find('\0') != std::string::npos) throw refuse("it has a null byte, as UTF-16 does");

  // Only the variables are checked, since a comment in another encoding does no harm.
  std::map<std::string, std::string> variables = modules::parse_env(text);
  for (const auto& [name, value] : variables) {
    if (modules::is_utf8(name) && modules::is_utf8(value)) continue;
    throw refuse(fmt::format("the variable {:?} is in another encoding", name));
  }
  return variables;
}

}  // namespace tickloop
