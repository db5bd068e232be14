#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace tickloop::diagnostics {

/// A buffered file that keeps a failure to write until close(), so that a full disk does not disturb the script.
class OutputFile {
 public:
  /// Both throw std::system_error, whose message names the file.
  explicit OutputFile(std::filesystem::path path);
  void close();

  void write(std::string_view text) noexcept;

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int error_ = 0;
};

}  // namespace tickloop::diagnostics
