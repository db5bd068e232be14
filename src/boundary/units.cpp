#include "boundary/units.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "boundary/binding.hpp"
#include "boundary/callback.hpp"
#include "engine/watchdog.hpp"

namespace tickloop::boundary {
namespace {

using engine::Value;

Value compile_unit(engine::Context& context, std::string_view id) {
  const engine::Unit* unit = find_unit(id);
  if (unit == nullptr) throw std::out_of_range("no built-in unit " + std::string(id));
  return context.evaluate(unit->code, std::string(kUnitUrlPrefix).append(id));
}

}  // namespace

const engine::Unit* find_unit(std::string_view id) {
  const auto unit = std::ranges::lower_bound(engine::units(), id, {}, &engine::Unit::id);
  return unit != engine::units().end() && unit->id == id ? &*unit : nullptr;
}

Value boot_units(engine::Context& context, DefineBinding define_binding) {
  Binding loader(context);
  loader.def("run", [&context, define = std::move(define_binding)](const std::string& id, Callback<Value> start) {
    const engine::Untimed untimed;
    if (!id.starts_with(kBindingPrefix)) return start.call(compile_unit(context, id));
    Binding binding(context);
    define(id.substr(kBindingPrefix.size()), binding);
    return binding.exports();
  });
  return compile_unit(context, "boot").call({context.global()}).get("boot").call({loader.exports().get("run")});
}

}  // namespace tickloop::boundary
