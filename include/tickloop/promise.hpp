#pragma once

// Work that finishes later: the host settles a Promise, and the script settles a Future.

#include <exception>
#include <functional>

#include "tickloop/detail/host_cast.hpp"

namespace tickloop {

namespace host {
struct FutureState;
}

/// Return one from a host function, and settle it later through a copy, from any thread. Until then it holds the loop,
/// and the simulated clock stands still. Only the first settling counts, and after the script has ended none does.
/// If the last copy goes unsettled, the script's promise rejects with the code ERR_PROMISE_ABANDONED.
class Promise {
 public:
  /// The label names the work in reports of what is pending.
  explicit Promise(std::string label = {});

  void resolve(Value result = {}) const;
  template <detail::NoValue Result>
  void resolve(Result&& result) const {
    resolve(detail::to_value(std::forward<Result>(result)));
  }
  /// Rejects with an Error that has this message.
  void reject(const std::string& message) const;
  /// Rejects with what script would see if a host function threw this exception.
  void reject(std::exception_ptr exception) const;

 private:
  friend struct Convert<Promise>;
  std::shared_ptr<host::Settler> settler_;
};

/// A Promise that Runtime::declarations() can give a type, where a plain one is a `Promise<any>`.
template <class Result>
class PromiseOf : public Promise {
 public:
  using Promise::Promise;

  void resolve() const
    requires std::is_void_v<Result>
  {
    Promise::resolve();
  }
  template <std::convertible_to<Result> Given = Result>
  void resolve(Given&& result) const {
    Promise::resolve(detail::to_value(static_cast<Result>(std::forward<Given>(result))));
  }
};

/// The result of a script's promise: ask for one with `call<Future>()`, or as a host function's parameter. It counts as
/// handling a rejection. Use it on the runtime's thread. It fails with the code ERR_SCRIPT_ENDED if the script ends
/// first.
class Future {
 public:
  explicit Future(std::shared_ptr<host::FutureState> state) : state_(std::move(state)) {}

  /// Whether get() would return, or throw, at once.
  [[nodiscard]] bool ready() const;

  /// The result, or the rejection thrown as an Error. If need be it runs the loop until there is one, which a callback
  /// may not do. The code is ERR_PROMISE_STALLED if nothing is left that could settle the promise.
  /// A view, such as a std::string_view, points into this Future.
  template <class Result = Value>
  Result get() const& {  // NOLINT(modernize-use-nodiscard): it may be called only to wait.
    const Value& result = wait(*detail::form_of<Result>());
    if constexpr (!std::is_void_v<Result>) return result.as<Result>();
  }

  /// Only a warning, since the view is good until the end of the expression.
  template <class Result>
    requires detail::kIsView<Result>
  [[nodiscard, deprecated("a view would outlive this Future: keep the Future in a variable, or ask for a copy")]]
  Result get() const&& {
    return get<Result>();
  }

  /// Calls `handler` from the loop once this is ready, or at once if it is already.
  void then(std::function<void(const Future&)> handler) const;

 private:
  [[nodiscard]] const Value& wait(const detail::Form& form) const;

  std::shared_ptr<host::FutureState> state_;
};

template <>
struct Convert<Promise> : detail::Formed<detail::Form::Kind::promise, Value> {
  static Value to(const Promise& promise);
};

template <class Result>
struct Convert<PromiseOf<Result>> : detail::Formed<detail::Form::Kind::promise, Result> {
  static Value to(const PromiseOf<Result>& promise) { return Convert<Promise>::to(promise); }
};

template <>
struct Convert<Future> : detail::Formed<detail::Form::Kind::promise, Value> {
  static Future from(const Value& value);
};

}  // namespace tickloop
