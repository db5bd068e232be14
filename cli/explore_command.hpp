#pragma once

#include <tickloop/explore.hpp>

#include "command_line.hpp"

namespace tickloop::cli {

/// Carries out --explore for a script, which `run` loads and runs. Returns the status for the process.
/// Call it before the process has started any thread.
int explore_script(const Command& command, const Program& run);

}  // namespace tickloop::cli
