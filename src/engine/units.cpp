#include "engine/units.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace tickloop::engine {
namespace {

Value compile_unit(Context& context, std::string_view id) {
  const auto unit = std::ranges::lower_bound(units(), id, {}, &Unit::id);
  if (unit == units().end() || unit->id != id) throw std::out_of_range("no built-in unit " + std::string(id));
  return context.evaluate(unit->code, std::string(kUnitUrlPrefix).append(id));
}

}  // namespace

Value boot_units(Context& context, std::function<Value(std::string_view name)> make_binding) {
  const Value compile = context.function([&context](const Arguments& args) {  //
    return compile_unit(context, args[0].to_string());
  });
  const Value binding = context.function([make = std::move(make_binding)](const Arguments& args) {  //
    return make(args[0].to_string());
  });
  return compile_unit(context, "boot").call({context.global()}).get("boot").call({compile, binding});
}

}  // namespace tickloop::engine
