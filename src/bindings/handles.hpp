#pragma once

#include "bindings/dispatcher.hpp"
#include "engine/context.hpp"
#include "io/handles.hpp"
#include "tickloop/options.hpp"

namespace tickloop::bindings {

/// The native half of js/core/io/handle.ts: sockets, servers, lookups and standard input.
engine::Value handles_binding(engine::Context& context, Dispatcher& dispatcher, io::Handles& handles,
                              const Options& options);

}  // namespace tickloop::bindings
