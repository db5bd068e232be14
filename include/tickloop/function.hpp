#pragma once

// Calling script from the host.

#include <functional>

#include "tickloop/script_object.hpp"

namespace tickloop {

/// A script's function, which is not collected while a copy of this exists. It does not hold the loop.
/// Any thread may copy or destroy it, also after the runtime has gone.
class Function {
 public:
  /// Empty, as one that has been moved from is. To call it or pass it to script throws UsageError.
  Function() = default;

  /// Calls it now, on the runtime's thread, and converts its result. `Result` may be void, or Future for a promise.
  /// Outside any callback, the ticks and promise jobs that it queued have run by the time that this returns. An object
  /// of a bound class that is passed by reference or by pointer, and that script does not have, is lent until then.
  ///
  /// What the function throws comes out as an Error, and does not end the script. If the script has ended, or ends
  /// during the call, the Error's code is ERR_SCRIPT_ENDED.
  template <class Result = Value, class... Args>
  Result call(Args&&... args) const {
    return detail::perform<Result>(handle_, {.operation = detail::Operation::call}, std::forward<Args>(args)...);
  }

  /// call<void>().
  template <class... Args>
  void operator()(Args&&... args) const {
    call<void>(std::forward<Args>(args)...);
  }

  /// Calls it with `new`.
  template <class Result = ScriptObject, class... Args>
  Result construct(Args&&... args) const {
    return detail::perform<Result>(handle_, {.operation = detail::Operation::construct}, std::forward<Args>(args)...);
  }

  /// Has the loop call it, as it calls a timer's callback: what it throws is an uncaught error. Any thread.
  /// Does nothing once the script has ended.
  template <class... Args>
  void post(Args&&... args) const {
    Value::Array arguments;
    (arguments.push_back(detail::to_value(std::forward<Args>(args))), ...);
    post_call(std::move(arguments));
  }

  /// Whether it is not empty.
  explicit operator bool() const { return handle_ != nullptr; }
  /// Whether the script has ended for good, or this is empty. Any thread.
  [[nodiscard]] bool expired() const;
  /// Whether the two are the same function of script's, however each was obtained. Any thread.
  bool operator==(const Function& other) const = default;

 private:
  friend struct Convert<Function>;
  friend struct std::hash<Function>;
  explicit Function(std::shared_ptr<host::KeptValue> handle) : handle_(std::move(handle)) {}

  void post_call(Value::Array arguments) const;

  std::shared_ptr<host::KeptValue> handle_;
};

template <>
struct Convert<Function> : detail::Formed<detail::Form::Kind::function> {
  static Function from(const Value& value);
  static Value to(const Function& function);
};

template <class Result, class... Args>
struct Convert<std::function<Result(Args...)>> : detail::Formed<detail::Form::Kind::function, Result, Args...> {
  static std::function<Result(Args...)> from(const Value& value) {
    return [function = value.as<Function>()](Args... args) {  //
      return function.template call<Result>(std::forward<Args>(args)...);
    };
  }
  static Value to(const std::function<Result(Args...)>& function) {
    return function ? detail::function_value(function) : nullptr;
  }
};

/// What a module exports. It follows the rules of Function for threads, lifetime, arguments and errors.
class Exports {
 public:
  explicit Exports(std::shared_ptr<host::KeptValue> handle) : handle_(std::move(handle)) {}

  /// Ready once the module has run to its end, which takes turns of the loop only if it has a top-level await.
  [[nodiscard]] Future loaded() const;

  /// Whether there is an export by that name, even one whose value is undefined.
  [[nodiscard]] bool has(std::string_view name) const;

  /// The export's present value, which is undefined if there is none by that name.
  template <class Result = Value>
  [[nodiscard]] Result get(std::string_view name) const {
    return detail::perform<Result>(handle_, {detail::Operation::get, true, name});
  }

  /// Calls an exported function, as Function::call() does.
  template <class Result = Value, class... Args>
  Result call(std::string_view name, Args&&... args) const {
    return detail::perform<Result>(handle_, {detail::Operation::call_member, true, name}, std::forward<Args>(args)...);
  }

  /// Makes an object of an exported class, as `new` does.
  template <class Result = ScriptObject, class... Args>
  Result construct(std::string_view name, Args&&... args) const {
    return detail::perform<Result>(handle_, {detail::Operation::construct_member, true, name},
                                   std::forward<Args>(args)...);
  }

 private:
  std::shared_ptr<host::KeptValue> handle_;
};

}  // namespace tickloop

template <>
struct std::hash<tickloop::Function> {
  std::size_t operator()(const tickloop::Function& function) const noexcept {
    return std::hash<const void*>()(function.handle_.get());
  }
};
