#pragma once

#include "engine/value.hpp"

namespace tickloop::bindings {

/// The native half of js/core/values/engine.ts: what util.inspect and util.types need to know about a value.
engine::Value make_inspect_binding(engine::Context& context);

}  // namespace tickloop::bindings
