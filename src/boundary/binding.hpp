#pragma once

#include <functional>
#include <string>

#include "boundary/containers.hpp"

namespace tickloop::boundary {

/// The native half of a built-in: what js/ imports from "native:NAME". Each export is described once, by its C++ type,
/// and the build checks js/ against the declarations that those types give.
class Binding {
 public:
  enum class Purpose { running, declaring };

  /// Needs a Scope, and like any Value must stay on the stack.
  explicit Binding(engine::Context& context, Purpose purpose = Purpose::running);

  /// Exports a function or a lambda. cast.hpp and containers.hpp have the types that its signature may use. It lives as
  /// long as the context. What it throws, script can catch: engine::NativeError gives an error a type and a code.
  template <class Callable>
  void def(std::string_view name, Callable callable) {
    add_function(name, detail::bind<Cast>(std::move(callable)));
  }

  template <class T>
  void constant(std::string_view name, T value) {
    add_value(name, to_script(context_, std::move(value)), &Cast<T>::name);
  }

  /// Exports a typed array over memory that outlives the context, for both sides to read and write.
  template <class Element, std::size_t Size>
  void memory(std::string_view name, std::array<Element, Size>& elements) {
    add_value(name, context_.view(elements), &Cast<std::span<Element>>::name);
  }

  /// Exports an object with the number of each member: `due_count` becomes `DUE_COUNT`.
  template <class Enum>
  void enumeration(std::string_view name) {
    add_enumeration(name, kEnumeratorNames<Enum>);
  }

  [[nodiscard]] engine::Context& context() const { return context_; }
  [[nodiscard]] engine::Value exports() const { return exports_; }

  /// For those who add other kinds of export. `declare` runs only when the binding is being declared, and returns its
  /// line in the module, if it has one.
  void declare(const std::function<std::string(NamedTypes&)>& declare);
  /// The TypeScript of the module that has this name.
  [[nodiscard]] std::string declarations(std::string_view module) const;

 private:
  void add_function(std::string_view name, std::unique_ptr<detail::Bound> body);
  void add_value(std::string_view name, engine::Value value, std::string (*type)(NamedTypes&));
  void add_enumeration(std::string_view name, std::span<const std::string_view> members);

  engine::Context& context_;
  engine::Value exports_;
  Purpose purpose_;
  NamedTypes types_;
  std::string lines_;
};

}  // namespace tickloop::boundary
