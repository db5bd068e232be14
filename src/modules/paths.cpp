#include "modules/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace tickloop::modules {

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  return path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view extension_of(std::string_view path) {
  const std::string_view name = name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string join(std::string_view folder, std::string_view relative) {
  std::string path(relative.starts_with('/') ? "/" : folder);
  const auto add_slash = [&path] {
    if (!path.empty() && !path.ends_with('/')) path += '/';
  };
  if (path.size() > 1 && path.ends_with('/')) path.pop_back();

  std::string_view segment;
  for (std::size_t start = 0; start <= relative.size(); start += segment.size() + 1) {
    segment = relative.substr(start, relative.find('/', start) - start);
    if (segment == "..") {
      path.resize(folder_of(path).size());
    } else if (!segment.empty() && segment != ".") {
      add_slash();
      path += segment;
    }
  }
  if (segment.empty() || segment == "." || segment == "..") add_slash();
  return path;
}

bool is_beneath(std::string_view path, std::string_view folder) {
  if (!path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

bool is_relative(std::string_view specifier) {
  return specifier == "." || specifier == ".." || specifier.starts_with("./") || specifier.starts_with("../");
}

std::string_view scheme_of(std::string_view specifier) {
  const std::size_t end = specifier.find_first_of(":/");
  return end != std::string_view::npos && specifier[end] == ':' ? specifier.substr(0, end + 1) : std::string_view();
}

std::string to_file_url(std::string_view path) {
  constexpr std::string_view kReserved = "\"#%<>?[\\]^`{|}~";
  std::string url = "file://";
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte <= ' ' || byte >= 0x7F || kReserved.find(character) != std::string_view::npos) {
      url += fmt::format("%{:02X}", byte);
    } else {
      url += character;
    }
  }
  return url;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char* digits = text.data() + index + 1;
    unsigned char byte = 0;
    if (text[index] == '%' && index + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      index += 2;
    } else {
      decoded += text[index];
    }
  }
  return decoded;
}

}  // namespace tickloop::modules
