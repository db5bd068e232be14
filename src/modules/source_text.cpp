#include "modules/source_text.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace tickloop::modules {
namespace {

std::size_t first_invalid_byte(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    UChar32 character = 0;
    U8_NEXT(bytes, next, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): in ICU's macro.
    if (character < 0) return start;
  }
  return std::string_view::npos;
}

/// The length of the line terminator that `text` starts with, or 0.
std::size_t terminator_length(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  if (text.starts_with('\n') || text.starts_with('\r')) return 1;
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

}  // namespace

bool is_utf8(std::string_view text) {
  return first_invalid_byte(text) == std::string_view::npos;
}

SourceText::SourceText(std::string bytes, const std::string& name) : text_(std::move(bytes)) {
  check_size(name, text_.size(), kSourceLimit);
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());

  // UTF-16 with no byte-order mark is often valid UTF-8, but no program has a null as its first or second byte.
  const std::size_t early_null = std::string_view(text_).substr(0, 2).find('\0');
  const std::size_t invalid = std::min(early_null, first_invalid_byte(text_));
  if (invalid == std::string_view::npos) return;
  throw LoadError("ERR_ENCODING_INVALID_ENCODED_DATA",
                  fmt::format("'{}' is not UTF-8 text: line {} has the byte 0x{:02X}. Save the file as UTF-8", name,
                              position_of(invalid).line, static_cast<unsigned char>(text_[invalid])),
                  engine::ErrorType::type_error);
}

const std::vector<std::string_view>& SourceText::lines() const {
  if (!lines_.empty()) return lines_;
  const std::string_view text = text_;
  std::size_t start = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::size_t length = terminator_length(text.substr(index));
    if (length == 0) continue;
    lines_.push_back(text.substr(start, index - start));
    start = index + length;
    index = start - 1;
  }
  lines_.push_back(text.substr(start));
  return lines_;
}

std::string_view SourceText::line(int number) const {
  if (number < 1 || std::cmp_greater(number, lines().size())) return {};
  return lines()[static_cast<std::size_t>(number - 1)];
}

Position SourceText::position_of(std::size_t offset) const {
  const char* place = text_.data() + std::min(offset, text_.size());
  const auto next_line = std::ranges::upper_bound(lines(), place, {}, &std::string_view::data);
  Position position{.line = static_cast<int>(next_line - lines().begin())};
  for (const char* byte = std::prev(next_line)->data(); byte < place; ++byte) {
    if (!U8_IS_TRAIL(*byte)) position.column += static_cast<unsigned char>(*byte) >= 0xF0 ? 2 : 1;
  }
  return position;
}

}  // namespace tickloop::modules
