#pragma once

#include <chrono>
#include <csignal>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "children/child.hpp"
#include "children/wiring.hpp"

namespace tickloop::children {

/// Past either limit the child gets the signal, and its pipes are closed.
struct RunLimits {
  /// In real milliseconds. Zero means none.
  double timeout_ms = 0;
  /// For all its output together. Zero means none.
  double max_bytes = 0;
  int kill_signal = SIGTERM;
};

struct RunResult : Ending {
  /// The first thing that went wrong, as a negative errno: ETIMEDOUT and ENOBUFS are the limits.
  int error = 0;
  /// For each descriptor that was a pipe from the child, all that it wrote there.
  std::vector<std::optional<std::vector<std::byte>>> output;
};

/// Gives the child its input and gathers its output, until it has ended and its pipes have closed. `is_cancelled` is
/// asked many times a second. If it says yes, the child gets the signal, and there is no result.
std::optional<RunResult> run_to_end(Child& child, Wiring& wiring, std::span<const std::byte> input,
                                    const RunLimits& limits, const std::function<bool()>& is_cancelled);

}  // namespace tickloop::children
