#include "bindings/list.hpp"

#include <array>
#include <stdexcept>

#include "boundary/units.hpp"
#include "modules/translator_context.hpp"

namespace tickloop::bindings {

#define BINDING(name) void define_##name(Binding&, const Services&);
#include "bindings/list.inc"
#undef BINDING

namespace {

struct Listed {
  std::string_view name;
  void (*define)(Binding&, const Services&);
};

constexpr std::array kBindings{
#define BINDING(name) Listed{#name, define_##name},
#include "bindings/list.inc"
#undef BINDING
};

}  // namespace

void define_by_name(std::string_view name, Binding& binding, const Services& services) {
  const auto* const listed = std::ranges::find(kBindings, name, &Listed::name);
  if (listed == kBindings.end()) throw std::out_of_range("no native binding " + std::string(name));
  listed->define(binding, services);
}

std::string declare_all(engine::Context& context, const Services& services) {
  const auto declare = [&](std::string_view name, const auto& define) {
    Binding binding(context, Binding::Purpose::declaring);
    define(binding);
    return binding.declarations(std::string(boundary::kBindingPrefix).append(name));
  };
  std::string declarations = declare(modules::kTranslatorBinding, [](Binding& binding) {
    modules::define_translator(modules::kTranslatorBinding, binding);
  });
  for (const Listed& listed : kBindings) {
    declarations += declare(listed.name, [&](Binding& binding) { listed.define(binding, services); });
  }
  return declarations;
}

}  // namespace tickloop::bindings
