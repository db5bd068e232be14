#pragma once

#include "boundary/cast.hpp"
#include "boundary/dispatcher.hpp"
#include "boundary/function.hpp"

namespace tickloop::boundary {

/// A script's function that takes those arguments. It is not collected while a copy of this exists, and so neither is
/// anything that it refers to. Use and destroy it on the runtime's thread.
template <class... Args>
class Callback {
 public:
  explicit Callback(engine::Value function)
      : context_(&function.context()), function_(std::make_shared<engine::Root>(function)) {}

  /// Calls it from within a native function. What it throws comes out as engine::ScriptError.
  // NOLINTNEXTLINE(modernize-use-nodiscard): many calls are made for their effect.
  engine::Value call(Args... arguments) const {
    return function_->get().call({to_script(*context_, std::move(arguments))...});
  }

  /// Calls it from a task of the loop, as a timer's callback is called.
  void dispatch(Args... arguments) const {
    const engine::Context::Scope scope(*context_);
    context_->attached<Dispatcher>().dispatch(function_->get(), {to_script(*context_, std::move(arguments))...});
  }

 private:
  engine::Context* context_;
  std::shared_ptr<engine::Root> function_;
};

template <class... Args>
struct Cast<Callback<Args...>> {
  static bool accepts(engine::Value value) { return value.is_function(); }
  static Callback<Args...> from(engine::Value value) {
    if (!accepts(value)) refuse(value, "a function");
    return Callback<Args...>(value);
  }
  static std::string name([[maybe_unused]] NamedTypes& types) {
    return "(" + declare_parameters({Cast<Args>::name(types)...}) + " => unknown)";
  }
};

}  // namespace tickloop::boundary
