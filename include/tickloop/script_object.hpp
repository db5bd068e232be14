#pragma once

#include <string>
#include <vector>

#include "tickloop/detail/handle.hpp"

namespace tickloop {

/// A script's object itself, where a Value is a copy. It follows the rules of Function for threads, lifetime, arguments
/// and errors. Each member may run script: a getter, a setter or a proxy's trap.
class ScriptObject {
 public:
  /// Empty, as one that has been moved from is.
  ScriptObject() = default;

  /// The property's present value, which is undefined if there is none by that name.
  template <class Result = Value>
  [[nodiscard]] Result get(std::string_view name) const {
    return detail::perform<Result>(handle_, {.operation = detail::Operation::get, .name = name});
  }

  /// Assigns as strict code does, so that a frozen object or a read-only property is a TypeError.
  template <class T = Value>
  void set(std::string_view name, T&& value) const {
    detail::perform<void>(handle_, {.operation = detail::Operation::set, .name = name}, std::forward<T>(value));
  }

  /// As script's `in`, which also finds what the object inherits.
  [[nodiscard]] bool has(std::string_view name) const;
  /// As Object.keys().
  [[nodiscard]] std::vector<std::string> keys() const;

  /// Calls a method, with this object as `this`.
  template <class Result = Value, class... Args>
  Result call(std::string_view name, Args&&... args) const {
    return detail::perform<Result>(handle_, {.operation = detail::Operation::call_member, .name = name},
                                   std::forward<Args>(args)...);
  }

  /// Converts the object as a parameter of that type would: to a copy, or to the C++ object that it stands for.
  template <class Result = Value>
  [[nodiscard]] Result as() const {
    return detail::perform<Result>(handle_, {.operation = detail::Operation::read});
  }

  /// Whether it is not empty.
  explicit operator bool() const { return handle_ != nullptr; }
  /// Whether the script has ended for good, or this is empty. Any thread.
  [[nodiscard]] bool expired() const;
  /// Whether the two are the same object. Any thread.
  bool operator==(const ScriptObject& other) const = default;

 private:
  friend struct Convert<ScriptObject>;
  friend struct std::hash<ScriptObject>;
  explicit ScriptObject(std::shared_ptr<host::KeptValue> handle) : handle_(std::move(handle)) {}

  std::shared_ptr<host::KeptValue> handle_;
};

template <>
struct Convert<ScriptObject> : detail::Formed<detail::Form::Kind::script_object> {
  static ScriptObject from(const Value& value);
  static Value to(const ScriptObject& object);
};

}  // namespace tickloop

template <>
struct std::hash<tickloop::ScriptObject> {
  std::size_t operator()(const tickloop::ScriptObject& object) const noexcept {
    return std::hash<const void*>()(object.handle_.get());
  }
};
