#pragma once

#include "engine/value.hpp"

namespace tickloop::bindings {

/// The native half of js/core/internal/utf8.ts.
engine::Value make_utf8_binding(engine::Context& context);

}  // namespace tickloop::bindings
