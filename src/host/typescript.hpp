#pragma once

// How TypeScript spells a host's types and names.

#include <map>
#include <string>

#include "host/declarations.hpp"

namespace tickloop::host {

/// Whether it can be the name of a function, a parameter or a class.
bool is_plain_name(std::string_view name);
std::string quoted(std::string_view text);
/// As it stands in a class or an object type.
std::string property_key(std::string_view name);

/// Spells types as they are seen from inside one module.
class TypeSpeller {
 public:
  /// What script gives may be looser than what it gets: null for undefined, or a read-only array.
  enum class Flow { to_host, to_script };

  TypeSpeller(const std::map<const detail::Form*, DeclaredType>& types, std::string module)
      : types_(types), module_(std::move(module)) {}

  [[nodiscard]] std::string type(const detail::Form& form, Flow flow) const;
  [[nodiscard]] std::string type_of(const Value& value) const;
  /// As in "(name: string, arg2?: number | null)". `flow` is that of the arguments.
  [[nodiscard]] std::string parameters(const DeclaredFunction& function, Flow flow) const;

 private:
  [[nodiscard]] std::string named(const detail::Form& form) const;
  [[nodiscard]] std::string global(std::string_view name) const;
  [[nodiscard]] std::string function(const detail::Form& form, Flow flow) const;
  [[nodiscard]] std::string list(const detail::Form& form, Flow flow) const;
  void add_choices(const detail::Form& form, Flow flow, std::vector<std::string>& choices) const;

  const std::map<const detail::Form*, DeclaredType>& types_;
  std::string module_;
};

}  // namespace tickloop::host
