#pragma once

// Paths and file: URLs as plain text. Nothing here touches the disk.

#include <string>
#include <string_view>

namespace tickloop::modules {

/// "/a/b" gives "/a", "/a" and "/" give "/", and "a" gives "".
std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
/// With its dot, or empty.
std::string_view extension_of(std::string_view path);

/// Follows `relative` from `folder`, leaving no ".", ".." or doubled slash. The result ends with a slash if `relative`
/// can only name a folder, as "x/" and ".." do.
std::string join(std::string_view folder, std::string_view relative);

/// Whether `path` is `folder` or lies in it. Both must be normalised.
bool is_beneath(std::string_view path, std::string_view folder);

/// Whether a specifier is ".", "..", or starts with "./" or "../".
bool is_relative(std::string_view specifier);

/// The scheme of a specifier that is a URL, with its colon. Otherwise empty.
std::string_view scheme_of(std::string_view specifier);

std::string to_file_url(std::string_view path);
/// Leaves a malformed escape as it is.
std::string percent_decode(std::string_view text);

}  // namespace tickloop::modules
