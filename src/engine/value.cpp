#include "engine/value.hpp"

#include <JavaScriptCore/JavaScript.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/string.hpp"
#include "engine/views.hpp"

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
  return layout::bits_of(raw_) == layout::kUndefined;
}
bool Value::is_null() const {
  return layout::bits_of(raw_) == layout::kNull;
}
bool Value::is_boolean() const {
  return layout::bits_of(raw_) == layout::kTrue || layout::bits_of(raw_) == layout::kFalse;
}
bool Value::is_number() const {
  return layout::is_number(raw_);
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
bool Value::is_constructor() const {
  return is_object() && JSObjectIsConstructor(context_->raw(), as_object());
}
bool Value::is_bigint() const {
  return JSValueIsBigInt(context_->raw(), raw_);
}
bool Value::is_array() const {
  return JSValueIsArray(context_->raw(), raw_);
}

bool Value::to_boolean() const {
  return JSValueToBoolean(context_->raw(), raw_);
}
double Value::to_number() const {
  return is_number() ? layout::decode_number(raw_) : checked(*context_, JSValueToNumber, raw_);
}
int Value::to_int() const {
  return checked(*context_, JSValueToInt32, raw_);
}
std::string Value::to_string() const {
  if (is_string()) return text_of(*this).to_utf8();
  return String(checked(*context_, JSValueToStringCopy, raw_)).to_utf8();
}

std::optional<std::int64_t> Value::to_int64() const {
  const std::int64_t low_bits = checked(*context_, JSValueToInt64, raw_);
  if (checked(*context_, JSValueCompareInt64, raw_, low_bits) != kJSRelationConditionEqual) return std::nullopt;
  return low_bits;
}
std::optional<std::uint64_t> Value::to_uint64() const {
  const std::uint64_t low_bits = checked(*context_, JSValueToUInt64, raw_);
  if (checked(*context_, JSValueCompareUInt64, raw_, low_bits) != kJSRelationConditionEqual) return std::nullopt;
  return low_bits;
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

void Value::define_hidden(std::string_view name, Value value) const {
  // The engine would assign, and so ignore the attribute, to a name that the prototype has.
  const Value prototype(*context_, JSObjectGetPrototype(context_->raw(), as_object()));
  set_prototype(context_->null());
  checked(*context_, JSObjectSetProperty, as_object(), String(name).raw(), value.raw_, kJSPropertyAttributeDontEnum);
  set_prototype(prototype);
}

void Value::set_prototype(Value prototype) const {
  JSObjectSetPrototype(context_->raw(), as_object(), prototype.raw_);
}

std::vector<std::string> Value::keys() const {
  const std::unique_ptr<OpaqueJSPropertyNameArray, void (*)(JSPropertyNameArrayRef)> names(
      JSObjectCopyPropertyNames(context_->raw(), as_object()), JSPropertyNameArrayRelease);
  std::vector<std::string> keys(JSPropertyNameArrayGetCount(names.get()));
  for (std::size_t index = 0; index < keys.size(); ++index) {
    keys[index] = String(JSStringRetain(JSPropertyNameArrayGetNameAtIndex(names.get(), index))).to_utf8();
  }
  return keys;
}

void Value::set_at(std::size_t index, Value value) const {
  checked(*context_, JSObjectSetPropertyAtIndex, as_object(), static_cast<unsigned>(index), value.raw_);
}

Value Value::call(std::initializer_list<Value> arguments) const {
  std::array<JSValueRef, 8> raw_arguments{};
  if (arguments.size() > raw_arguments.size()) throw std::length_error("too many arguments: pass an array");
  std::ranges::transform(arguments, raw_arguments.begin(), &Value::raw);
  return apply(nullptr, {raw_arguments.data(), arguments.size()});
}

Value Value::apply(const OpaqueJSValue* receiver, std::span<const OpaqueJSValue* const> arguments) const {
  const JSValueRef result = checked(*context_, JSObjectCallAsFunction, as_object(), const_cast<JSObjectRef>(receiver),
                                    arguments.size(), arguments.data());
  if (result == nullptr) throw NativeError(ErrorType::type_error, "", "The value is not a function");
  return {*context_, result};
}

Value Value::construct(std::span<const OpaqueJSValue* const> arguments) const {
  const JSValueRef made =
      checked(*context_, JSObjectCallAsConstructor, as_object(), arguments.size(), arguments.data());
  if (made == nullptr) throw NativeError(ErrorType::type_error, "", "The value is not a constructor");
  return {*context_, made};
}

JSObjectRef Value::as_object() const {
  return is_object() ? const_cast<JSObjectRef>(raw_) : checked(*context_, JSValueToObject, raw_);
}

Root::Root(Value value) {
  JSValueProtect(value.context().raw(), value.raw());
  link(value.context(), value.raw());
}

Root Root::weak(Value object) {
  Root root;
  root.weak_ = jsc::create_weak(object.context().group(), object.raw());
  root.link(object.context(), object.raw());
  return root;
}

Root::Root(Root&& other) noexcept {
  *this = std::move(other);
}

Root& Root::operator=(Root&& other) noexcept {
  if (this == &other) return *this;
  reset();
  if (other) {
    link(*other.context_, other.raw_);
    weak_ = std::exchange(other.weak_, nullptr);
    other.unlink();
  }
  return *this;
}

Value Root::get() const {
  if (context_ == nullptr) throw Terminated();
  return {*context_, raw_};
}

bool Root::is_alive() const {
  return context_ != nullptr && (weak_ == nullptr || jsc::weak_target(weak_) != nullptr);
}

void Root::reset() noexcept {
  if (context_ == nullptr) return;
  if (weak_ != nullptr) {
    jsc::release_weak(context_->group(), std::exchange(weak_, nullptr));
  } else {
    JSValueUnprotect(context_->raw(), raw_);
  }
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
