#include "diagnostics/text.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <vector>

namespace tickloop::diagnostics {
namespace {

using namespace std::chrono_literals;

struct Character {
  UChar32 code;
  std::string_view bytes;
};

std::vector<Character> characters(std::string_view text) {
  std::vector<Character> found;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    UChar32 code = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions,bugprone-assignment-in-if-condition): inside ICU's macro.
    U8_NEXT(text, next, text.size(), code);
    found.push_back(code < 0 ? Character{0xFFFD, "\uFFFD"} : Character{code, text.substr(start, next - start)});
  }
  return found;
}

bool is_printable(UChar32 code) {
  const bool steers = (U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0;
  return !steers && u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) == 0 && !U_IS_UNICODE_NONCHAR(code);
}

std::size_t columns_of(UChar32 code) {
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

struct Unit {
  loop::Duration length;
  std::string_view name;
};

constexpr std::array<Unit, 4> kLongUnits = {{{24h, "d"}, {1h, "h"}, {1min, "min"}, {1s, "s"}}};

}  // namespace

std::string format_duration(loop::Duration duration) {
  const double millis = std::chrono::duration<double, std::milli>(duration).count();
  if (duration < 1ms) return fmt::format("{:g} ms", std::round(millis * 1000) / 1000);
  if (duration < 999'500us) return fmt::format("{:.3g} ms", millis);
  if (duration < 59'950ms) return fmt::format("{:.3g} s", millis / 1000);

  const loop::Duration rounded = std::chrono::round<std::chrono::seconds>(duration);
  const auto large = std::ranges::find_if(kLongUnits, [&](const Unit& unit) { return rounded >= unit.length; });
  const Unit& small = *std::next(large);
  const auto rest = rounded % large->length / small.length;
  const std::string whole = fmt::format("{} {}", rounded / large->length, large->name);
  return rest == 0 ? whole : fmt::format("{} {} {}", whole, rest, small.name);
}

std::string format_range(loop::Duration least, loop::Duration most) {
  const std::string from = format_duration(least);
  const std::string to = format_duration(most);
  return from == to ? from : from + " to " + to;
}

std::string format_count(std::uint64_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

std::string short_path(const std::string& file, const std::filesystem::path& folder) {
  const std::string prefix = (folder / "").native();
  return prefix.size() > 1 && file.starts_with(prefix) ? file.substr(prefix.size()) : file;
}

std::filesystem::path working_folder() {
  std::error_code ignored;
  return std::filesystem::current_path(ignored);
}

std::string printable(std::string_view text) {
  std::string result;
  for (const auto [code, bytes] : characters(text)) {
    if (is_printable(code)) {
      result += bytes;
    } else if (code == '\t') {
      result += ' ';
    } else {
      result += code <= 0xFF ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{{{:x}}}", code);
    }
  }
  return result;
}

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char byte : printable(text)) {
    if (std::string_view("<>&\"").find(byte) == std::string_view::npos) {
      result += byte;
    } else {
      result += fmt::format("&#{};", static_cast<int>(byte));
    }
  }
  return result;
}

std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const auto [code, bytes] : characters(text)) {
    if (code == '"' || code == '\\') result += '\\';
    if (code < ' ') {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += bytes;
    }
  }
  return result + '"';
}

std::string fit(std::string_view text, std::size_t columns, Keep keep) {
  std::vector<Character> all = characters(text);
  if (keep == Keep::end) std::ranges::reverse(all);
  std::size_t used = 0;
  std::size_t kept_bytes = 0;
  for (const auto [code, bytes] : all) {
    used += columns_of(code);
    if (used < columns) kept_bytes += bytes.size();
  }
  if (used <= columns) return std::string(text);
  if (keep == Keep::start) return fmt::format("{}…", text.substr(0, kept_bytes));
  return fmt::format("…{}", text.substr(text.size() - kept_bytes));
}

}  // namespace tickloop::diagnostics
