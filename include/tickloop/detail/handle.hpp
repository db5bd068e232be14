#pragma once

// What Function, ScriptObject and Exports have in common: each does something to a script's value that it keeps.

#include <array>

#include "tickloop/promise.hpp"

namespace tickloop::detail {

enum class Operation : std::uint8_t {
  read,
  call,
  construct,
  // These are about the member that has the name.
  get,
  set,
  has,
  call_member,
  construct_member,
  keys,
};

struct Request {
  Operation operation;
  /// Whether the value is a module, whose members are its exports.
  bool is_module = false;
  std::string_view name = {};
};

/// Does it as one callback. Throws UsageError for a null handle.
Value perform(const std::shared_ptr<host::KeptValue>& handle, const Request& request, std::span<const Value> arguments,
              const Form& result);

/// An object that is passed by reference or by pointer is not copied.
template <class T>
Value to_argument(T&& argument, Hold hold) {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (std::is_pointer_v<Plain> && ByDefault<Plain> && HasTo<Plain>) {
    return refer_to(argument, hold);
  } else if constexpr (!std::same_as<Plain, std::unwrap_reference_t<Plain>>) {
    if constexpr (Unconverted<std::remove_const_t<typename Plain::type>>) {
      return refer_to(std::addressof(argument.get()), hold);
    } else {
      return to_value(argument.get());
    }
  } else if constexpr (std::is_lvalue_reference_v<T> && Unconverted<Plain>) {
    require_bound_class<Plain>();
    return refer_to(std::addressof(argument), hold);
  } else {
    return to_value(std::forward<T>(argument));
  }
}

template <class Result, class... Args>
Result perform(const std::shared_ptr<host::KeptValue>& handle, const Request& request, Args&&... args) {
  static_assert(!kIsView<std::remove_const_t<Result>> && !std::is_reference_v<Result>,
                "a view would outlive the result");
  [[maybe_unused]] const Hold hold = request.operation == Operation::set ? Hold::none : Hold::call;
  const std::array<Value, sizeof...(Args)> arguments{to_argument(std::forward<Args>(args), hold)...};
  Value result = perform(handle, request, arguments, *form_of<Result>());
  if constexpr (std::same_as<Result, Value>) {
    return result;
  } else if constexpr (!std::is_void_v<Result>) {
    return request.operation == Operation::get ? result.as_part<Result>(request.name) : result.as<Result>();
  }
}

}  // namespace tickloop::detail
