#include "engine/string.hpp"

#include <unicode/ustring.h>

#include <cstdint>
#include <limits>
#include <memory>

#include "engine/context.hpp"
#include "engine/new_string.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

constexpr UChar32 kReplacementCharacter = 0xFFFD;

std::int32_t checked_length(std::size_t length) {
  if (length > std::numeric_limits<std::int32_t>::max()) {
    throw NativeError(ErrorType::error, "ERR_STRING_TOO_LONG",
                      "Cannot create a string longer than 0x7fffffff characters");
  }
  return static_cast<std::int32_t>(length);
}

/// With one byte a character where that will do: the engine parses and compares such a string much faster.
JSStringRef create(Text text) {
  checked_length(text.length());
  if (text.length() == 0) return JSStringCreateWithUTF8CString("");
  jsc::Owned characters = text.utf16.empty() ? jsc::copy_latin1(text.latin1) : jsc::copy_utf16(text.utf16);
  return static_cast<JSStringRef>(jsc::adopt_characters(&characters).pointer);
}

JSStringRef create(std::string_view utf8) {
  const std::int32_t capacity = checked_length(utf8.size());
  if (const Text plain{.latin1 = utf8}; plain.is_ascii()) return create(plain);

  const auto wide = std::make_unique_for_overwrite<char16_t[]>(utf8.size());
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `capacity` is its length.
  u_strFromUTF8WithSub(wide.get(), capacity, &length, utf8.data(), capacity, kReplacementCharacter, nullptr, &status);
  return create(Text{.utf16 = {wide.get(), static_cast<std::size_t>(length)}});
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

Value new_string(Context& context, Text text) {
  return {context, JSValueMakeString(context.raw(), String(create(text)).raw())};
}

}  // namespace tickloop::engine
