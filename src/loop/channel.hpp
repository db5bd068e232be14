#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tickloop::loop {

/// Memory that the loop and the script both read and write, so that neither has to call the other for each timer.
/// This is the only definition of its layout: script's names for the counters are made from the enumeration.
struct Channel {
  enum Counter : std::size_t {
    command_count,       ///< Commands that script has appended and the loop has not applied.
    due_count,           ///< Entries of `due_slots` in the current batch.
    due_cursor,          ///< How many of those script has dealt with.
    holding_timers,      ///< Armed timers that hold the loop.
    holding_immediates,  ///< Queued immediates that hold the loop.
    queued_immediates,   ///< The length of script's queue of immediates, cleared and unref'd ones included.
    due_immediates,      ///< How many at the front of that queue are still to run in this turn.
    // Loop::drop_work() zeroes the counters above, and leaves these.
    callbacks_run,  ///< Goes up after each callback's checkpoint. It wraps.
    attention,      ///< Not zero when script must ask, after each callback, whether to return to the host.
    counter_count,
  };

  // A command's delay is a whole number of milliseconds from its time, or one of these.
  static constexpr std::int32_t kAtDeadline = 0;  ///< Arm the slot for the command's time exactly.
  static constexpr std::int32_t kCancel = -1;

  // Both are small enough to stay in the processor's first-level cache.
  static constexpr std::size_t kCommandCapacity = 1024;
  static constexpr std::size_t kDueCapacity = 256;

  std::array<std::int32_t, counter_count> counters{};
  std::array<std::int32_t, kCommandCapacity> command_slots{};
  std::array<std::int32_t, kCommandCapacity> command_delays{};
  std::array<double, kCommandCapacity> command_times{};  ///< In milliseconds of script time.
  std::array<std::int32_t, kDueCapacity> due_slots{};
};

}  // namespace tickloop::loop
