#pragma once

// Calling script from the host.

#include <array>
#include <functional>

#include "tickloop/promise.hpp"

namespace tickloop {

/// A script's function, which is not collected while a copy of this exists. It does not hold the loop.
/// Any thread may copy or destroy it, also after the runtime has gone.
class Function {
 public:
  /// Calls it now, on the runtime's thread, and converts its result. `Result` may be void, or Future for a promise.
  /// Outside any callback, the ticks and promise jobs that it queued have run by the time that this returns.
  ///
  /// What the function throws comes out as an Error, and does not end the script. If the script has ended, or ends
  /// during the call, the Error's code is ERR_SCRIPT_ENDED.
  template <class Result = Value, class... Args>
  Result call(Args&&... args) const {
    static_assert(!std::same_as<Result, std::string_view> && !std::same_as<Result, std::span<const std::byte>>,
                  "a view would outlive the result");
    const std::array<Value, sizeof...(Args)> arguments{Value(std::forward<Args>(args))...};
    if constexpr (std::is_void_v<Result>) {
      call_for_effect(arguments);
    } else if constexpr (std::same_as<Result, Future>) {
      return call_for_future(arguments);
    } else {
      return call_for_value(arguments).template as<Result>();
    }
  }

  /// call<void>().
  template <class... Args>
  void operator()(Args&&... args) const {
    call<void>(std::forward<Args>(args)...);
  }

  /// Has the loop call it, as it calls a timer's callback: what it throws is an uncaught error. Any thread.
  /// Does nothing once the script has ended.
  template <class... Args>
  void post(Args&&... args) const {
    Value::Array arguments;
    (arguments.emplace_back(std::forward<Args>(args)), ...);
    post_call(std::move(arguments));
  }

  /// Whether the script has ended for good. Any thread.
  [[nodiscard]] bool expired() const;

 private:
  friend struct Convert<Function>;
  explicit Function(std::shared_ptr<host::KeptValue> handle) : handle_(std::move(handle)) {}

  void call_for_effect(std::span<const Value> arguments) const;
  [[nodiscard]] Value call_for_value(std::span<const Value> arguments) const;
  [[nodiscard]] Future call_for_future(std::span<const Value> arguments) const;
  void post_call(Value::Array arguments) const;

  std::shared_ptr<host::KeptValue> handle_;
};

template <>
struct Convert<Function> {
  static Function from(const Value& value);
  static Value to(const Function& function);
};

template <class Result, class... Args>
struct Convert<std::function<Result(Args...)>> {
  static std::function<Result(Args...)> from(const Value& value) {
    return [function = value.as<Function>()](Args... args) {  //
      return function.template call<Result>(std::forward<Args>(args)...);
    };
  }
};

/// What a module exports. It follows the rules of Function for threads, lifetime and errors.
class Exports {
 public:
  explicit Exports(std::shared_ptr<host::KeptValue> handle) : handle_(std::move(handle)) {}

  /// Ready once the module has run to its end, which takes turns of the loop only if it has a top-level await.
  [[nodiscard]] Future loaded() const;

  /// The export's present value, which is undefined if there is none by that name.
  template <class Result = Value>
  [[nodiscard]] Result get(std::string_view name) const {
    return read(name).template as_part<Result>(name);
  }

  /// Calls an exported function, as Function::call() does.
  template <class Result = Value, class... Args>
  Result call(std::string_view name, Args&&... args) const {
    return get<Function>(name).template call<Result>(std::forward<Args>(args)...);
  }

 private:
  [[nodiscard]] Value read(std::string_view name) const;

  std::shared_ptr<host::KeptValue> handle_;
};

}  // namespace tickloop
