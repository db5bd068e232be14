#pragma once

#include <string_view>

#include "engine/context.hpp"
#include "engine/unit_table.hpp"

namespace tickloop::engine {

/// Null if there is no such unit.
const Unit* find_unit(std::string_view id);

/// A unit's frames carry this prefix and its id as their URL.
inline constexpr std::string_view kUnitUrlPrefix = "tickloop:internal/";

/// Prepares a context to run units, and returns the script function that takes a unit's id and gives its exports.
/// `make_binding` answers a unit's nativeBinding(name), once for each name.
Value boot_units(Context& context, std::function<Value(std::string_view name)> make_binding);

}  // namespace tickloop::engine
