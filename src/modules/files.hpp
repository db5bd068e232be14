#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace tickloop::modules {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

enum class FileKind { missing, folder, file };

/// Follows symbolic links. Whatever exists and is no folder counts as a file.
FileKind kind_of(const std::string& path);

/// The absolute path with no symbolic link in it, if the file exists.
std::optional<std::string> real_path(const std::string& path);

/// Refuses, without reading or waiting, a file over `limit` bytes and anything but a regular file. Throws LoadError.
std::string read_file(const std::string& path, std::size_t limit);

/// Throws the LoadError for a text of `size` bytes, if that is over `limit`.
void check_size(const std::string& name, std::size_t size, std::size_t limit);

}  // namespace tickloop::modules
