#pragma once

// The `exports` and `imports` fields of package.json, by Node's rules. Nothing here touches the disk.

#include <string>
#include <string_view>

#include "modules/package_json.hpp"

namespace tickloop::modules {

/// How a module is asked for, which selects the condition of that name.
enum class RequestKind { import, require };

/// Where `subpath` ("." or "./x") leads: a relative URL that starts with "./" and stays in the package's folder.
/// Throws LoadError.
std::string export_target(const Package& package, std::string_view subpath, RequestKind kind);

/// Where `specifier` ("#x") leads: a relative URL as above, or another package's specifier. Throws LoadError.
std::string import_target(const Package& package, std::string_view specifier, RequestKind kind);

}  // namespace tickloop::modules
