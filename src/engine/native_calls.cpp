// How script calls C++. No C++ exception may unwind through the engine, so every call passes one barrier here.

#include <bit>
#include <limits>
#include <utility>

#include "engine/context.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

std::uint64_t encode(double number) {
  return std::bit_cast<std::uint64_t>(number) + jsc::kDoubleEncodeOffset;
}

Value make_host_function(Context& context, jsc::HostFunction function) {
  // The C API drops the lock around a native function, and this call does not take it again by itself.
  const Context::Scope scope(context);
  void* const no_name = nullptr;
  return {context,
          jsc::create_host_function(context.group(), context.raw(), 0, &no_name, function, 0, 0, function, nullptr)};
}

/// The script value for the C++ exception that is being handled.
JSValueRef translate_exception(Context& context) noexcept {
  try {
    try {
      throw;
    } catch (const ScriptError& error) {
      return error.value().raw();
    } catch (const NativeError& error) {
      return context.error(error.type(), error.code(), error.what()).raw();
    } catch (const std::exception& error) {
      return context.error(ErrorType::error, "", error.what()).raw();
    } catch (...) {
      return context.error(ErrorType::error, "", "A native function threw an unknown exception").raw();
    }
  } catch (const ScriptError& error) {
    return error.value().raw();  // There was no stack left to make the error on.
  } catch (...) {
    return context.undefined().raw();
  }
}

}  // namespace

struct NativeCalls {
  static JSValueRef ordinary(JSContextRef /*context*/, JSObjectRef callee, JSObjectRef /*receiver*/, std::size_t count,
                             const JSValueRef* arguments, JSValueRef* thrown) noexcept {
    const auto& function = *static_cast<Context::NativeFunction*>(JSObjectGetPrivate(callee));
    Context& context = *function.context;
    JSValueRef result = nullptr;
    try {
      if (!context.terminating_) result = function.body(Arguments(context, {arguments, count})).raw();
    } catch (...) {
      if (!context.terminating_) *thrown = translate_exception(context);
    }
    // Termination turns into a catchable value whenever it crosses a native call, so each one throws it anew.
    if (context.terminating_) *thrown = jsc::termination_exception(context.group_);
    return result;
  }

  template <std::size_t Index>
  static std::uint64_t direct(JSGlobalContextRef global, void* /*call_frame*/) noexcept {
    Context* context = Context::current_;
    if (context == nullptr || context->raw_ != global) return encode(std::numeric_limits<double>::quiet_NaN());
    return encode(context->direct_functions_[Index]());
  }

  template <std::size_t... Indices>
  static constexpr auto direct_entry_points(std::index_sequence<Indices...> /*indices*/) {
    return std::array<jsc::HostFunction, sizeof...(Indices)>{&direct<Indices>...};
  }

  static std::uint64_t drain(JSGlobalContextRef global, void* /*call_frame*/) noexcept {
    jsc::drain_microtasks(JSContextGetGroup(global));
    return encode(0);
  }
};

Value Context::make_function(std::function<Value(const Arguments&)> body) {
  static JSClassRef function_class = [] {
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.className = "Function";
    definition.attributes = kJSClassAttributeNoAutomaticPrototype;
    definition.callAsFunction = &NativeCalls::ordinary;
    return JSClassCreate(&definition);
  }();
  functions_.push_back({this, std::move(body)});
  JSObjectRef function = JSObjectMake(raw_, function_class, &functions_.back());
  JSObjectSetPrototype(raw_, function, function_prototype_.get().raw());
  return {*this, function};
}

Value Context::direct_function(std::function<double()> body) {
  static constexpr auto kEntryPoints = NativeCalls::direct_entry_points(std::make_index_sequence<kDirectFunctions>());
  direct_functions_.at(direct_function_count_) = std::move(body);
  return make_host_function(*this, kEntryPoints[direct_function_count_++]);
}

Value Context::microtask_drainer() {
  return make_host_function(*this, &NativeCalls::drain);
}

}  // namespace tickloop::engine
