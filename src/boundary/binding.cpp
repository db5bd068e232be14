#include "boundary/binding.hpp"

#include <fmt/core.h>

#include <cctype>

#include "boundary/function.hpp"

namespace tickloop::boundary {
namespace {

std::string in_capitals(std::string_view name) {
  std::string capitals;
  for (const unsigned char letter : name) {
    capitals += static_cast<char>(std::toupper(letter));
  }
  return capitals;
}

}  // namespace

Binding::Binding(engine::Context& context, Purpose purpose)
    : context_(context), exports_(context.object()), purpose_(purpose) {}

void Binding::declare(const std::function<std::string(NamedTypes&)>& declare) {
  if (purpose_ != Purpose::declaring) return;
  if (const std::string line = declare(types_); !line.empty()) lines_ += fmt::format("  export {};\n", line);
}

void Binding::add_function(std::string_view name, std::unique_ptr<detail::Bound> body) {
  declare([&](NamedTypes& types) {
    const detail::Signature signature = body->signature(types);
    return fmt::format("function {}{}: {}", name, declare_parameters(signature.parameters), signature.result);
  });
  exports_.set(name, make_function(context_, {.name = std::string(name), .body = std::move(body)}));
}

void Binding::add_value(std::string_view name, engine::Value value, std::string (*type)(NamedTypes&)) {
  declare([&](NamedTypes& types) { return fmt::format("const {}: {}", name, type(types)); });
  exports_.set(name, value);
}

void Binding::add_enumeration(std::string_view name, std::span<const std::string_view> members) {
  const engine::Value numbers = context_.object();
  std::string type;
  for (std::size_t number = 0; number < members.size(); ++number) {
    if (members[number].empty()) continue;
    const std::string key = in_capitals(members[number]);
    numbers.set(key, context_.from(number));
    type += " readonly " + key + ": number;";
  }
  declare([&](NamedTypes& /*types*/) { return fmt::format("const {}: {{{} }}", name, type); });
  exports_.set(name, numbers);
}

std::string Binding::declarations(std::string_view module) const {
  std::string text = fmt::format("declare module \"{}\" {{\n", module);
  for (const auto& [name, body] : types_) {
    text += fmt::format("  export interface {} {{\n{}  }}\n", name, body);
  }
  return text + lines_ + "}\n";
}

}  // namespace tickloop::boundary
