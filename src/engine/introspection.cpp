#include "engine/introspection.hpp"

#include <jsc/jsc.h>

#include <cstdlib>
#include <cstring>
#include <sstream>

#include "engine/context.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

const jsc::PromiseCell& promise_cell(Value promise) {
  return *reinterpret_cast<const jsc::PromiseCell*>(promise.raw());
}

std::uint64_t promise_flags(Value promise) {
  return promise_cell(promise).flags_word >> jsc::promise_flags_shift(jsc_get_minor_version());
}

}  // namespace

int object_kind(Value value) {
  if (!value.is_object()) {
    return -1;
  }
  return reinterpret_cast<const std::uint8_t*>(value.raw())[jsc::kCellTypeOffset];
}

bool have_same_shape(Value left, Value right) {
  // An object's header starts with the number of its structure.
  return left.is_object() && right.is_object() && std::memcmp(left.raw(), right.raw(), sizeof(std::uint32_t)) == 0;
}

Value proxy_target(Value proxy) {
  Context& context = proxy.context();
  JSValueRef target = proxy.is_object() ? jsc::proxy_target(proxy.raw()) : nullptr;
  return target != nullptr ? Value(context, target) : context.undefined();
}

PromiseStatus promise_status(Value promise) {
  return static_cast<PromiseStatus>(promise_flags(promise) & jsc::kPromiseStatusMask);
}

Value promise_result(Value promise) {
  Context& context = promise.context();
  if (promise_status(promise) == PromiseStatus::pending) return context.undefined();
  return {context, promise_cell(promise).result};
}

bool promise_is_handled(Value promise) {
  return (promise_flags(promise) & jsc::kPromiseIsHandled) != 0;
}

void on_unhandled_rejection(Value listener) {
  Context& context = listener.context();
  JSValueRef exception = nullptr;
  jsc::set_unhandled_rejection_callback(context.raw(), const_cast<JSObjectRef>(listener.raw()), &exception);
  context.check(exception);
}

std::vector<Frame> stack_frames(Context& context) {
  const Value error(context, JSObjectMakeError(context.raw(), 0, nullptr, nullptr));
  if (error.raw() == nullptr) return {};  // The watchdog came due in that call, and has ended the script.
  // With no prototype, an error that has no stack of its own cannot lead to a script's getter.
  JSObjectSetPrototype(context.raw(), const_cast<JSObjectRef>(error.raw()), context.null().raw());
  std::vector<Frame> frames;
  std::istringstream lines(error.get("stack").to_string());
  for (std::string text; std::getline(lines, text);) {  // function@url:line:column
    const std::size_t at = text.find('@');
    const std::size_t column = text.rfind(':');
    const std::size_t line = text.rfind(':', column - 1);
    if (line == std::string::npos || line < at) continue;
    frames.push_back({.function = text.substr(0, at),
                      .url = text.substr(at + 1, line - at - 1),
                      .line = std::atoi(&text[line + 1]),
                      .column = std::atoi(&text[column + 1])});
  }
  return frames;
}

}  // namespace tickloop::engine
