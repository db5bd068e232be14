// How script calls C++. No C++ exception may unwind through the engine, so every call passes one barrier here.
//
// Every function is of the engine's own kind. Unlike the C API's, it does not drop the engine's lock around the call,
// and its arguments are read where they lie on the stack, which makes a call ten times cheaper.

#include <utility>

#include "engine/context.hpp"
#include "engine/layout.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

/// The script value for the C++ exception that is being handled.
JSValueRef translate_exception(const NativeFunction& function, const detail::Call& call) noexcept {
  Context& context = call.context;
  try {
    try {
      if (function.explain_failure) function.explain_failure(call);
    } catch (...) {
      return context.current_exception().raw();
    }
    return context.current_exception().raw();
  } catch (const ScriptError& error) {
    return error.value().raw();  // There was no stack left to make the error on.
  } catch (...) {
    return context.undefined().raw();
  }
}

std::span<const JSValueRef> arguments_of(const layout::CallFrame& frame) {
  return {&frame.receiver + 1, frame.count_with_receiver - 1};
}

/// Termination turns into a catchable value whenever it crosses the C API, so each native call throws it anew.
std::uint64_t throw_to_script(Context& context, JSGlobalContextRef global, JSValueRef thrown) {
  const JSContextGroupRef group = JSContextGetGroup(global);
  jsc::throw_exception(group, global, context.terminating() ? jsc::termination_exception(group) : thrown);
  return 0;
}

/// The engine owns it, and may destroy it on any thread.
class Barrier final : public jsc::CallableWrapper {
 public:
  Barrier(Context& context, std::shared_ptr<const bool> is_open, const NativeFunction& function)
      : context_(context), is_open_(std::move(is_open)), function_(function) {}

  std::uint64_t call(JSGlobalContextRef global, void* call_frame) noexcept override {
    // In a group that was passed on, the engine may still call back a FinalizationRegistry of the closed context.
    if (!*is_open_) return layout::kUndefined;
    if (context_.terminating()) return throw_to_script(context_, global, nullptr);
    const auto& frame = *static_cast<const layout::CallFrame*>(call_frame);
    detail::Call call{context_, arguments_of(frame), frame.receiver};
    if (function_.calls != nullptr) ++*function_.calls;
    JSValueRef thrown = nullptr;
    try {
      const JSValueRef result = function_.body->invoke(call);
      if (!context_.terminating()) return layout::bits_of(result);
    } catch (...) {
      if (!context_.terminating()) thrown = translate_exception(function_, call);
    }
    return throw_to_script(context_, global, thrown);
  }

 private:
  Context& context_;
  std::shared_ptr<const bool> is_open_;
  const NativeFunction& function_;
};

/// `new` takes a bare function pointer, which has only the callee to go by. The receiver is `new.target`.
std::uint64_t construct_by_calling(JSGlobalContextRef global, void* call_frame) noexcept {
  const auto& frame = *static_cast<const layout::CallFrame*>(call_frame);
  const std::span<const JSValueRef> arguments = arguments_of(frame);
  JSValueRef thrown = nullptr;
  const JSValueRef made =
      JSObjectCallAsFunction(global, const_cast<JSObjectRef>(frame.callee), const_cast<JSObjectRef>(frame.receiver),
                             arguments.size(), arguments.data(), &thrown);
  if (thrown == nullptr) return layout::bits_of(made);
  if (Context* const context = Context::current()) return throw_to_script(*context, global, thrown);
  jsc::throw_exception(JSContextGetGroup(global), global, thrown);
  return 0;
}

}  // namespace

Value Context::function(NativeFunction function) {
  const NativeFunction& kept = functions_.emplace_back(std::move(function));
  void* const no_name = nullptr;
  jsc::CallableWrapper* barrier = new Barrier(*this, is_open_, kept);
  return {*this,
          jsc::create_native_function(group_, raw_, static_cast<unsigned>(kept.body->arity()), &no_name, &barrier, 0,
                                      kept.is_constructor ? construct_by_calling : jsc::refuse_to_construct)};
}

Value Context::current_exception() {
  try {
    throw;
  } catch (const ScriptError& failure) {
    return failure.value();
  } catch (const NativeError& failure) {
    return error(failure.type(), failure.code(), failure.what());
  } catch (const std::exception& failure) {
    return error(ErrorType::error, "", failure.what());
  } catch (...) {
    return error(ErrorType::error, "", "A native function threw an unknown exception");
  }
}

void Context::drain_microtasks() {
  jsc::drain_microtasks(group_);
}

}  // namespace tickloop::engine
