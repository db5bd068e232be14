#pragma once

#include "diagnostics/recorder.hpp"
#include "engine/context.hpp"

namespace tickloop::bindings {

/// The native half of js/core/diagnostics/native.ts.
engine::Value diagnostics_binding(engine::Context& context, diagnostics::Recorder& recorder);

}  // namespace tickloop::bindings
