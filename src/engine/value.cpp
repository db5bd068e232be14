#include "engine/value.hpp"

#include <JavaScriptCore/JavaScript.h>

#include <algorithm>
#include <array>

#include "engine/context.hpp"
#include "engine/string.hpp"

namespace tickloop::engine {
namespace {

/// Calls an engine function whose last parameter receives an exception, and throws that exception.
template <class Function, class... Args>
auto checked(Context& context, Function function, Args... args) {
  if (context.terminating()) throw Terminated();
  JSValueRef exception = nullptr;
  if constexpr (std::is_void_v<std::invoke_result_t<Function, JSContextRef, Args..., JSValueRef*>>) {
    function(context.raw(), args..., &exception);
    context.check(exception);
  } else {
    auto result = function(context.raw(), args..., &exception);
    context.check(exception);
    return result;
  }
}

}  // namespace

bool Value::is_undefined() const {
  return JSValueIsUndefined(context_->raw(), raw_);
}
bool Value::is_null() const {
  return JSValueIsNull(context_->raw(), raw_);
}
bool Value::is_boolean() const {
  return JSValueIsBoolean(context_->raw(), raw_);
}
bool Value::is_number() const {
  return JSValueIsNumber(context_->raw(), raw_);
}
bool Value::is_string() const {
  return JSValueIsString(context_->raw(), raw_);
}
bool Value::is_object() const {
  return JSValueIsObject(context_->raw(), raw_);
}
bool Value::is_function() const {
  return is_object() && JSObjectIsFunction(context_->raw(), as_object());
}
bool Value::is_array() const {
  return JSValueIsArray(context_->raw(), raw_);
}

bool Value::is_bytes() const {
  const JSTypedArrayType type = checked(*context_, JSValueGetTypedArrayType, raw_);
  return type != kJSTypedArrayTypeNone && type != kJSTypedArrayTypeArrayBuffer;
}

bool Value::to_boolean() const {
  return JSValueToBoolean(context_->raw(), raw_);
}
double Value::to_number() const {
  return checked(*context_, JSValueToNumber, raw_);
}
int Value::to_int() const {
  return checked(*context_, JSValueToInt32, raw_);
}
std::string Value::to_string() const {
  return String(checked(*context_, JSValueToStringCopy, raw_)).to_utf8();
}

std::span<std::byte> Value::bytes() const {
  if (!is_bytes()) throw NativeError(ErrorType::type_error, "ERR_INVALID_ARG_TYPE", "Expected a typed array");
  const std::size_t size = checked(*context_, JSObjectGetTypedArrayByteLength, as_object());
  if (size == 0) return {};
  // The engine gives the start of the underlying buffer, not of the view.
  auto* buffer = static_cast<std::byte*>(checked(*context_, JSObjectGetTypedArrayBytesPtr, as_object()));
  return {buffer + checked(*context_, JSObjectGetTypedArrayByteOffset, as_object()), size};
}

Value Value::get(std::string_view name) const {
  return {*context_, checked(*context_, JSObjectGetProperty, as_object(), String(name).raw())};
}

Value Value::at(std::size_t index) const {
  return {*context_, checked(*context_, JSObjectGetPropertyAtIndex, as_object(), static_cast<unsigned>(index))};
}

std::size_t Value::length() const {
  return checked(*context_, JSValueToUInt32, get("length").raw());
}

void Value::set(std::string_view name, Value value) const {
  checked(*context_, JSObjectSetProperty, as_object(), String(name).raw(), value.raw_, kJSPropertyAttributeNone);
}

void Value::set_at(std::size_t index, Value value) const {
  checked(*context_, JSObjectSetPropertyAtIndex, as_object(), static_cast<unsigned>(index), value.raw_);
}

Value Value::call(std::initializer_list<Value> arguments) const {
  std::array<JSValueRef, 8> raw_arguments{};
  if (arguments.size() > raw_arguments.size()) throw std::length_error("too many arguments: pass an array");
  std::ranges::transform(arguments, raw_arguments.begin(), &Value::raw);
  const JSValueRef result =
      checked(*context_, JSObjectCallAsFunction, as_object(), nullptr, arguments.size(), raw_arguments.data());
  if (result == nullptr) throw NativeError(ErrorType::type_error, "", "The value is not a function");
  return {*context_, result};
}

JSObjectRef Value::as_object() const {
  return checked(*context_, JSValueToObject, raw_);
}

Root::Root(Value value) {
  JSValueProtect(value.context().raw(), value.raw());
  link(value.context(), value.raw());
}

Root::Root(Root&& other) noexcept {
  *this = std::move(other);
}

Root& Root::operator=(Root&& other) noexcept {
  if (this == &other) return *this;
  reset();
  if (other) {
    link(*other.context_, other.raw_);
    other.unlink();
  }
  return *this;
}

Value Root::get() const {
  if (context_ == nullptr) throw Terminated();
  return {*context_, raw_};
}

void Root::reset() noexcept {
  if (context_ == nullptr) return;
  JSValueUnprotect(context_->raw(), raw_);
  unlink();
}

void Root::link(Context& context, const OpaqueJSValue* raw) noexcept {
  context_ = &context;
  raw_ = raw;
  previous_ = nullptr;
  next_ = context.roots_;
  if (next_ != nullptr) next_->previous_ = this;
  context.roots_ = this;
}

void Root::unlink() noexcept {
  (previous_ != nullptr ? previous_->next_ : context_->roots_) = next_;
  if (next_ != nullptr) next_->previous_ = previous_;
  context_ = nullptr;
}

}  // namespace tickloop::engine
