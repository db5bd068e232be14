#include "engine/views.hpp"

#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <new>

#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/utf8.hpp"

namespace tickloop::engine {
namespace {

/// In the order of layout::Element.
constexpr std::array<std::uint8_t, 13> kElementSizes = {1, 1, 1, 2, 2, 4, 4, 2, 4, 8, 8, 8, 1};
/// The same. The C API has no name for two of them.
constexpr std::array kArrayTypes = {
    kJSTypedArrayTypeInt8Array,    kJSTypedArrayTypeUint8Array,    kJSTypedArrayTypeUint8ClampedArray,
    kJSTypedArrayTypeInt16Array,   kJSTypedArrayTypeUint16Array,   kJSTypedArrayTypeInt32Array,
    kJSTypedArrayTypeUint32Array,  kJSTypedArrayTypeNone,          kJSTypedArrayTypeFloat32Array,
    kJSTypedArrayTypeFloat64Array, kJSTypedArrayTypeBigInt64Array, kJSTypedArrayTypeBigUint64Array,
    kJSTypedArrayTypeNone};

/// Once the C API has given out a buffer's address, a transfer copies that buffer and leaves it as it is.
void pin_buffer(JSContextRef context, JSValueRef view) {
  JSObjectRef buffer = JSObjectGetTypedArrayBuffer(context, const_cast<JSObjectRef>(view), nullptr);
  if (buffer != nullptr) JSObjectGetArrayBufferBytesPtr(context, buffer, nullptr);
}

std::string latin1_to_utf8(std::string_view latin1) {
  std::string text(utf8_length_of_latin1(latin1), '\0');
  encode_latin1(latin1, text);
  return text;
}

std::string utf16_to_utf8(std::u16string_view utf16) {
  if (utf16.size() > std::numeric_limits<std::int32_t>::max() / 3) throw std::length_error("the string is too long");
  std::string text(utf16.size() * 3, '\0');
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its length follows it.
  u_strToUTF8WithSub(text.data(), static_cast<std::int32_t>(text.size()), &length, utf16.data(),
                     static_cast<std::int32_t>(utf16.size()), 0xFFFD, nullptr, &status);
  text.resize(static_cast<std::size_t>(length));
  return text;
}

}  // namespace

bool Text::is_ascii() const {
  return utf16.empty() && engine::is_ascii(latin1);
}

std::string Text::to_utf8() const {
  if (is_ascii()) return std::string(latin1);
  return utf16.empty() ? latin1_to_utf8(latin1) : utf16_to_utf8(utf16);
}

Text text_of(Value string) {
  const auto& cell = *reinterpret_cast<const layout::StringCell*>(string.raw());
  if (cell.is_rope()) jsc::resolve_rope(string.raw(), nullptr);
  if (cell.is_rope()) throw std::bad_alloc();
  const layout::Characters& characters = *cell.characters;
  if ((characters.flags & layout::Characters::kIsLatin1) != 0) {
    return {.latin1 = {static_cast<const char*>(characters.data), characters.length}};
  }
  return {.utf16 = {static_cast<const char16_t*>(characters.data), characters.length}};
}

std::optional<View> view_of(Value value) {
  if (!layout::is_cell(value.raw())) return std::nullopt;
  const auto& cell = *reinterpret_cast<const layout::ViewCell*>(value.raw());
  const auto index = static_cast<std::uint8_t>(cell.type - layout::first_view_type());
  if (index >= kElementSizes.size()) return std::nullopt;
  std::size_t size = cell.length * kElementSizes[index];
  const bool is_resizable = (cell.mode & layout::ViewCell::kResizable) != 0;
  if (is_resizable) {
    // A resizable buffer never moves, and only the engine knows how much of it the view covers now.
    size = JSObjectGetTypedArrayByteLength(value.context().raw(), const_cast<JSObjectRef>(value.raw()), nullptr);
  }
  return View{static_cast<layout::Element>(index), {cell.data, size}, is_resizable};
}

Value Context::view(layout::Element element, std::span<std::byte> memory, std::shared_ptr<void> owner) {
  const auto release = [](void* /*bytes*/, void* share) { delete static_cast<std::shared_ptr<void>*>(share); };
  JSValueRef exception = nullptr;
  JSObjectRef array = JSObjectMakeTypedArrayWithBytesNoCopy(raw_, kArrayTypes.at(static_cast<std::size_t>(element)),
                                                            memory.data(), memory.size(), release,
                                                            new std::shared_ptr<void>(std::move(owner)), &exception);
  check(exception);
  pin_buffer(raw_, array);
  return {*this, array};
}

void Context::hold_view(Value view) {
  if ((reinterpret_cast<const layout::ViewCell*>(view.raw())->mode & layout::ViewCell::kHasBuffer) == 0) {
    JSValueRef exception = nullptr;
    JSObjectGetTypedArrayBuffer(raw_, const_cast<JSObjectRef>(view.raw()), &exception);
    check(exception);
  }
  held_views_.push_back(view.raw());
}

void Context::pin_held_views() {
  for (const OpaqueJSValue* const view : held_views_) {
    pin_buffer(raw_, view);
  }
}

}  // namespace tickloop::engine
