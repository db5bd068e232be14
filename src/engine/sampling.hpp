#pragma once

// The engine's sampling profiler. Each function needs a Scope, and a context whose group is not passed on.

#include <string>

namespace tickloop::engine {

class Context;

/// From now on another thread notes the stack every millisecond, whenever script is on it.
void start_sampling(Context& context);
void stop_sampling(Context& context);
/// The samples since the last call, as the JSON that src/diagnostics/cpu_profile.cpp reads. Runs no script.
std::string take_samples(Context& context);

}  // namespace tickloop::engine
