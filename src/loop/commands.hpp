#pragma once

#include "loop/channel.hpp"
#include "loop/timing_wheel.hpp"

namespace tickloop::loop {

/// How the start of a timer's delay is chosen.
enum class Starts {
  /// The moment when it was armed.
  exact,
  /// The moment when the last timer of its window was armed, a window being under a millisecond long. Without this, two
  /// timeouts of equal delay armed side by side would come due microseconds apart and run in different turns, with the
  /// first one's immediates between them, which scripts written for Node do not expect. No timer gets earlier.
  shared,
};

/// Applies script's commands to the wheel, in order, and empties the array.
void apply_commands(Channel& channel, TimingWheel& wheel, Starts starts);

}  // namespace tickloop::loop
