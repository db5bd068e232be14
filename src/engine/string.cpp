#include "engine/string.hpp"

#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <stdexcept>

#include "engine/views.hpp"

namespace tickloop::engine {
namespace {

constexpr UChar32 kReplacementCharacter = 0xFFFD;

std::int32_t checked_length(std::size_t length) {
  if (length > std::numeric_limits<std::int32_t>::max()) throw std::length_error("the string is too long");
  return static_cast<std::int32_t>(length);
}

JSStringRef create(std::string_view text) {
  const std::int32_t capacity = checked_length(text.size());
  // Only this constructor gives a string of one byte a character, which the engine parses and compares much faster.
  const auto is_plain = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  if (std::ranges::all_of(text, is_plain)) return JSStringCreateWithUTF8CString(std::string(text).c_str());

  std::u16string wide(text.size(), u'\0');
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `capacity` is its length.
  u_strFromUTF8WithSub(wide.data(), capacity, &length, text.data(), capacity, kReplacementCharacter, nullptr, &status);
  return JSStringCreateWithCharacters(reinterpret_cast<const JSChar*>(wide.data()), static_cast<std::size_t>(length));
}

}  // namespace

String::String(std::string_view text) : raw_(create(text)) {}

String::~String() {
  if (raw_ != nullptr) JSStringRelease(raw_);
}

std::string String::to_utf8() const {
  return Text{.utf16 = {reinterpret_cast<const char16_t*>(JSStringGetCharactersPtr(raw_)), JSStringGetLength(raw_)}}
      .to_utf8();
}

}  // namespace tickloop::engine
