#pragma once

#include "bindings/dispatcher.hpp"
#include "engine/context.hpp"
#include "io/handles.hpp"

namespace tickloop::bindings {

/// Adds to the binding of js/core/io/handle.ts the memory through which notices reach script, and small writes leave it.
///
/// Each value that the engine's API makes or reads takes its lock, and for a short message those calls cost more than
/// the system's. So both calls take no arguments: the caller fills `fields` with an id, an event and a value, and
/// `memory` with as many bytes as the value says. The callee copies what it needs before anything else can run.
void define_exchange(engine::Value binding, Dispatcher& dispatcher, io::Handles& handles);

}  // namespace tickloop::bindings
