#pragma once

#include <string>
#include <string_view>

#include "bindings/services.hpp"

namespace tickloop::bindings {

/// Throws std::out_of_range for a name that is not in list.inc.
void define_by_name(std::string_view name, Binding& binding, const Services& services);

/// The TypeScript of every binding, which js/ is checked against. Needs a Scope.
std::string declare_all(engine::Context& context, const Services& services);

}  // namespace tickloop::bindings
