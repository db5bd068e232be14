#pragma once

#include <span>
#include <string_view>

#include "engine/context.hpp"

namespace tickloop::engine {

/// One file of js/, compiled and embedded at build time. tools/unit.mjs describes the form.
struct Unit {
  std::string_view id;  ///< The path beneath js/, without ".ts".
  std::string_view code;
};

/// Every unit, in order of id.
std::span<const Unit> units();

/// Null if there is no such unit.
const Unit* find_unit(std::string_view id);

/// A hash of all units, which changes whenever js/ or a bundled package does.
std::string_view units_digest();

/// A unit's frames carry this prefix and its id as their URL.
inline constexpr std::string_view kUnitUrlPrefix = "tickloop:internal/";

/// Prepares a context to run units, and returns the script function that takes a unit's id and gives its exports.
/// `make_binding` answers a unit's nativeBinding(name), once for each name.
Value boot_units(Context& context, std::function<Value(std::string_view name)> make_binding);

}  // namespace tickloop::engine
