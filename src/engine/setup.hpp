#pragma once

// The engine's process-wide and per-thread state, which is all the global state that the library has.

#include <chrono>
#include <optional>

struct OpaqueJSContext;

namespace tickloop::engine {

/// A new global context in a VM of its own. The first call fixes the engine's options and installs its signal handlers.
OpaqueJSContext* create_global_context();

/// The engine's housekeeping for this thread: collection timers, returning memory, FinalizationRegistry callbacks.
/// All contexts on a thread share it.
namespace housekeeping {

/// A descriptor that becomes readable when the schedule changes. run() drains it.
int fd();
/// Runs what is due, without blocking.
void run();
/// How long until run() next has work, if ever.
std::optional<std::chrono::milliseconds> delay();

}  // namespace housekeeping
}  // namespace tickloop::engine
