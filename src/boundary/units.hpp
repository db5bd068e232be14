#pragma once

#include <functional>
#include <string_view>

#include "engine/context.hpp"
#include "engine/unit_table.hpp"

namespace tickloop::boundary {

class Binding;

/// Null if there is no such unit.
const engine::Unit* find_unit(std::string_view id);

/// A unit's frames carry this prefix and its id as their URL.
inline constexpr std::string_view kUnitUrlPrefix = "tickloop:internal/";
/// A unit imports a binding by this prefix and its name.
inline constexpr std::string_view kBindingPrefix = "native:";

/// Fills in the binding of that name. It is called once for each, when a unit first imports it.
using DefineBinding = std::function<void(std::string_view name, Binding&)>;

/// Prepares a context to run units, and returns the script function that takes a unit's id and gives its exports.
engine::Value boot_units(engine::Context& context, DefineBinding define_binding);

}  // namespace tickloop::boundary
