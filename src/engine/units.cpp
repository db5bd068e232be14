#include "engine/units.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "engine/watchdog.hpp"

namespace tickloop::engine {
namespace {

Value compile_unit(Context& context, std::string_view id) {
  const Unit* unit = find_unit(id);
  if (unit == nullptr) throw std::out_of_range("no built-in unit " + std::string(id));
  return context.evaluate(unit->code, std::string(kUnitUrlPrefix).append(id));
}

}  // namespace

const Unit* find_unit(std::string_view id) {
  const auto unit = std::ranges::lower_bound(units(), id, {}, &Unit::id);
  return unit != units().end() && unit->id == id ? &*unit : nullptr;
}

Value boot_units(Context& context, std::function<Value(std::string_view name)> make_binding) {
  const Value run = context.function([&context](const Arguments& args) {
    const Untimed untimed;
    return compile_unit(context, args[0].to_string()).call({args[1], args[2], args[3], args[4], args[5]});
  });
  const Value binding = context.function([make = std::move(make_binding)](const Arguments& args) {  //
    return make(args[0].to_string());
  });
  return compile_unit(context, "boot").call({context.global()}).get("boot").call({run, binding});
}

}  // namespace tickloop::engine
