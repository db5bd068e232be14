#pragma once

#include <string_view>

#include "engine/context.hpp"

namespace tickloop::bindings {

/// The native half of js/core/internal/system-errors.ts.
engine::Value system_errors_binding(engine::Context& context);

/// Unless `allowed`, gives script ERR_ACCESS_DENIED, naming the member of Options that the host has left off.
void require_access(bool allowed, std::string_view subject, std::string_view option);

}  // namespace tickloop::bindings
