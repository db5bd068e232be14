#pragma once

#include "bindings/dispatcher.hpp"
#include "engine/context.hpp"
#include "io/signals.hpp"

namespace tickloop::bindings {

/// The native half of js/core/process/signals.ts. Unless `allowed`, it catches no signal and sends none.
engine::Value signals_binding(engine::Context& context, Dispatcher& dispatcher, io::Signals& signals, bool allowed);

}  // namespace tickloop::bindings
