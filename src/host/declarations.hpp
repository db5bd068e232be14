#pragma once

// What a host has exported, kept so that it can be written as TypeScript.

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "tickloop/value.hpp"

namespace tickloop::host {

struct DeclaredFunction {
  const detail::Form* form;
  std::vector<std::string> parameter_names;
};

struct DeclaredProperty {
  const detail::Form* getter;
  /// Null if it is read-only.
  const detail::Form* setter;
};

struct DeclaredConstant {
  std::string type;
};

/// An export of a module, or a member of a class.
struct Declared {
  std::string name;
  /// A Form stands for the class or the enumeration.
  std::variant<DeclaredFunction, DeclaredProperty, DeclaredConstant, const detail::Form*> what;
  bool is_static = false;
};

/// A class or an enumeration.
struct DeclaredType {
  std::string module;
  std::string name;
  std::vector<const detail::Form*> bases;
  std::vector<DeclaredFunction> constructors;
  std::vector<Declared> members;
  Value::Object enumerators;
};

class Declarations {
 public:
  void add(const std::string& module, Declared declared) { modules_[module].push_back(std::move(declared)); }
  /// Throws UsageError if the C++ type has a name already, or if this one cannot be a type's.
  void check_new_type(const detail::Form& type, std::string_view name) const;
  void add_type(const detail::Form& type, DeclaredType declared);
  DeclaredType& type(const detail::Form& type) { return types_.at(&type); }

  /// The type of a constant in that module.
  [[nodiscard]] DeclaredConstant constant(const std::string& module, const Value& value) const;
  /// Throws ConversionError if the enumeration has been exported, and has no such member.
  void check_member(const detail::Form& enumeration, double number) const;

  [[nodiscard]] std::string text() const;

 private:
  std::map<std::string, std::vector<Declared>> modules_;
  std::map<const detail::Form*, DeclaredType> types_;
};

}  // namespace tickloop::host
