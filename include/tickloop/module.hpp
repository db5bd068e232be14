#pragma once

// Calling the host from script.

#include <memory>
#include <string>
#include <vector>

#include "tickloop/type.hpp"

namespace tickloop {

/// A module that the host provides and scripts import. Define an export before loading a script that imports it.
/// Its members throw UsageError on another thread than the runtime's, after the script's end, and for a name in use.
class Module {
 public:
  Module(std::shared_ptr<host::RuntimeLink> link, std::string name) : link_(std::move(link)), name_(std::move(name)) {}

  /// Exports a function or a lambda, whose signature says how to convert. An argument of the wrong type is a TypeError,
  /// which gives its position, and its name if `parameter_names` does. What the callable throws, script can catch.
  template <class Callable>
  Module def(std::string_view name, Callable callable, std::vector<std::string> parameter_names = {}) {
    define(name, detail::bind_function(std::move(callable)), std::move(parameter_names));
    return *this;
  }

  /// Exports a copy of a value.
  Module constant(std::string_view name, const Value& value);
  template <detail::NoValue Constant>
  Module constant(std::string_view name, Constant&& value) {
    return constant(name, detail::to_value(std::forward<Constant>(value)));
  }

  /// Exports a class, whose objects any signature of this runtime may then take and return. Bind its bases first, with
  /// their members. `instanceof` follows the first of them.
  template <class T, class... Bases>
  Type<T> type(std::string_view name) {
    define_class(name, detail::kOwnForm<T>, sizeof(T), {detail::base_class<T, Bases>()...});
    return Type<T>(link_);
  }

  /// Exports an enumeration, as TypeScript would. From then on, no other number is taken for one of its members.
  template <class Enum>
    requires std::is_enum_v<Enum>
  Module enumeration(std::string_view name, const std::vector<std::pair<std::string, Enum>>& members) {
    Value::Object numbers;
    for (const auto& [key, member] : members) {
      numbers.emplace_back(key, detail::DefaultConvert<Enum>::to(member));
    }
    define_enumeration(name, detail::kOwnForm<Enum>, numbers);
    return *this;
  }

  /// Lets an object of a bound class cross as a reference or a pointer, to any script of this runtime.
  template <class T>
  [[nodiscard]] Loan lend(T& object) const {
    return lend_object(detail::pointer_to(std::addressof(object)));
  }

 private:
  void define(std::string_view name, detail::HostFunction function, std::vector<std::string> parameter_names);
  void define_class(std::string_view name, const detail::Form& type, std::size_t size,
                    const std::vector<detail::BaseClass>& bases);
  void define_enumeration(std::string_view name, const detail::Form& type, const Value::Object& members);
  [[nodiscard]] Loan lend_object(detail::Pointer object) const;

  std::shared_ptr<host::RuntimeLink> link_;
  std::string name_;
};

}  // namespace tickloop
