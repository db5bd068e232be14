#pragma once

// What the search knows of one run. It holds nothing of the runtime's.

#include <chrono>
#include <cstdint>
#include <limits>
#include <vector>

#include "schedules/schedule.hpp"

namespace tickloop::schedules {

/// An index in RunLog::events.
using EventIndex = std::uint32_t;
inline constexpr EventIndex kNoEvent = std::numeric_limits<EventIndex>::max();

/// Since the run began.
using Time = std::chrono::nanoseconds;

/// The same for events of one kind that come from the same lines of the program, in every run.
using Group = std::uint64_t;

struct Event {
  Point point;
  Group group = 0;
  Time time{};
  std::uint32_t turn = 0;
  /// The event in which it was armed, requested or written, and the last one of its own subject.
  EventIndex cause = kNoEvent;
  EventIndex previous = kNoEvent;
  /// For data: how many bytes were read, and whether along with those of the event before.
  std::uint32_t size = 0;
  bool joins = false;
  bool calls_script = false;
  /// Its callback armed a timer, or read the clock.
  bool arms_timer = false;
  bool reads_clock = false;
  /// For data: offsets in its write at which a split is likely to matter, the likeliest first.
  std::vector<std::uint32_t> cuts;
};

/// A timer that was armed, whether or not it fired, or the end of a delay.
struct Deadline {
  Time due{};
  Group group = 0;
  /// It was pending from within the first of these events to within the second.
  EventIndex from = 0;
  EventIndex until = kNoEvent;
};

struct RunLog {
  /// Neither list grows past this, and what comes later is never disturbed.
  static constexpr std::size_t kCapacity = 400'000;

  std::vector<Event> events;
  std::vector<Deadline> deadlines;
  /// The disturbances that the run came to, in that order, and how many events it had had by the last.
  Disturbances met;
  EventIndex last_disturbed = 0;
  std::uint64_t callbacks = 0;
  Time length{};
};

}  // namespace tickloop::schedules
