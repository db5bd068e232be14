#pragma once

// The engine's process-wide and per-thread state, which is all the global state that the library has.

#include <chrono>
#include <optional>

#include "engine/spare_group.hpp"

struct OpaqueJSContext;

namespace tickloop::engine {

/// A new global context in a VM of its own. Given an `origin` to fill in, that may be the thread's spare one.
/// The first call fixes the engine's options and installs its signal handlers.
/// Throws std::invalid_argument for a collector's signal that is unusable, or is not the one that the first call fixed,
/// and what refuse() does for an engine that cannot work.
OpaqueJSContext* create_global_context(std::optional<int> collector_signal, GroupOrigin* origin);

/// Says that this process will run many short scripts, one after another. It counts only before the first context.
void expect_short_scripts();

/// The engine's housekeeping for this thread: collection timers, returning memory, FinalizationRegistry callbacks.
/// All contexts on a thread share it.
namespace housekeeping {

/// A descriptor that becomes readable when the schedule changes.
int fd();
/// Drains fd(), and reads the new schedule.
void reschedule();
/// Never blocks. It does nothing while script is on this thread's stack, whose promise jobs the engine would run.
void run_if_due();
/// When run_if_due() next has work, if ever.
std::optional<std::chrono::steady_clock::time_point> next_time();

}  // namespace housekeeping
}  // namespace tickloop::engine
