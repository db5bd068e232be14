#pragma once

#include "engine/context.hpp"
#include "loop/clock.hpp"
#include "tickloop/options.hpp"

namespace tickloop::bindings {

/// The native half of js/core/internal/settings.ts. This is where a profile turns into the switches that script reads.
engine::Value settings_binding(engine::Context& context, const Options& options, const loop::Clock& clock);

}  // namespace tickloop::bindings
