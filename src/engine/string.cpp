#include "engine/string.hpp"

#include <unicode/ustring.h>

#include <cstdint>
#include <limits>
#include <memory>

#include "engine/context.hpp"
#include "engine/new_string.hpp"
#include "engine/private_api.hpp"
#include "engine/utf8.hpp"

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
jsc::Owned copy_characters(Text text) {
  checked_length(text.length());
  return text.utf16.empty() ? jsc::copy_latin1(text.latin1) : jsc::copy_utf16(text.utf16);
}

JSStringRef create_api_string(Text text) {
  if (text.length() == 0) return JSStringCreateWithUTF8CString("");
  jsc::Owned characters = copy_characters(text);
  return static_cast<JSStringRef>(jsc::adopt_characters(&characters).pointer);
}

/// Gives what `use` makes of the text that these bytes encode.
auto with_decoded(std::string_view utf8, auto use) {
  const std::int32_t capacity = checked_length(utf8.size());
  if (is_ascii(utf8)) return use(Text{.latin1 = utf8});
  if (const auto latin1 = decode_to_latin1(utf8)) return use(Text{.latin1 = *latin1});

  const auto wide = std::make_unique_for_overwrite<char16_t[]>(utf8.size());
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `capacity` is its length.
  u_strFromUTF8WithSub(wide.get(), capacity, &length, utf8.data(), capacity, kReplacementCharacter, nullptr, &status);
  return use(Text{.utf16 = {wide.get(), static_cast<std::size_t>(length)}});
}

}  // namespace

String::String(std::string_view text) : raw_(with_decoded(text, create_api_string)) {}

String::~String() {
  if (raw_ != nullptr) JSStringRelease(raw_);
}

std::string String::to_utf8() const {
  return Text{.utf16 = {reinterpret_cast<const char16_t*>(JSStringGetCharactersPtr(raw_)), JSStringGetLength(raw_)}}
      .to_utf8();
}

Value new_string(Context& context, Text text) {
  // The engine has these already, and would take no reference to ours.
  if (text.length() <= 1) return {context, JSValueMakeString(context.raw(), String(create_api_string(text)).raw())};
  // The C API would copy the characters a second time.
  auto* const characters = static_cast<layout::Characters*>(copy_characters(text).pointer);
  const std::uint32_t one_reference = characters->references;
  const JSValueRef string = jsc::make_string(context.group(), characters);
  characters->references = one_reference;  // Ours passes to the string.
  return {context, string};
}

Value Context::from(std::string_view text) {
  return with_decoded(text, [this](Text decoded) { return new_string(*this, decoded); });
}

}  // namespace tickloop::engine
