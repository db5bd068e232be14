#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickloop::modules {

/// The full name of the built-in module that a specifier means, such as "node:timers" for "timers".
std::optional<std::string> find_builtin(std::string_view specifier);

/// Whether a specifier names a file in the folder of js/tickloop/ that `owner` names, as "tickloop:a/b" does for
/// "tickloop:a".
bool is_own_part(std::string_view specifier, std::string_view owner);

/// The id of the unit whose default export is the built-in with this full name.
std::string unit_of_builtin(std::string_view name);

/// The modules of Node's that exist here, without their prefix unless they need it.
std::vector<std::string> node_builtins();

/// Whether Node would take this specifier for a built-in module, whether or not it exists here.
bool is_reserved_by_node(std::string_view specifier);

}  // namespace tickloop::modules
