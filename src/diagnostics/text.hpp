#pragma once

// Words and figures that the report, the trace and the timeline share, and the escaping that each of them needs.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "loop/time.hpp"

namespace tickloop::diagnostics {

/// Three figures or two units: "0.25 ms", "29.8 s", "5 min 30 s", "7 d".
std::string format_duration(loop::Duration duration);
/// "1 s to 5 s", or "5 s" if both read the same.
std::string format_range(loop::Duration least, loop::Duration most);
/// "100,000".
std::string format_count(std::uint64_t count);
/// Relative to `folder` if it is beneath it.
std::string short_path(const std::string& file, const std::filesystem::path& folder);
/// The working folder, or nothing if it has been removed.
std::filesystem::path working_folder();

/// Valid UTF-8 on one line, in which whatever would steer a terminal or reorder text is spelled out, as in "\x1b".
std::string printable(std::string_view text);
/// printable(), for an XML element or attribute.
std::string xml_text(std::string_view text);
/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

enum class Keep { start, end };
/// At most `columns` wide in a fixed-width font, with an ellipsis for what is cut. `text` must be printable().
std::string fit(std::string_view text, std::size_t columns, Keep keep);

}  // namespace tickloop::diagnostics
