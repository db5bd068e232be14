#include "loop/commands.hpp"

#include <algorithm>
#include <utility>

namespace tickloop::loop {
namespace {

constexpr std::size_t kCommandsAhead = 12;
constexpr double kWindowMillis = 1;

struct Window {
  std::size_t end;
  double start_millis;
};

/// The run of commands from `first` whose delays can share one start. Times mostly rise along the array, but an
/// interval is armed after its callback for the moment when that began.
Window window_from(const Channel& channel, std::size_t first, std::size_t count) {
  double opened = channel.command_times[first];
  double closed = opened;
  std::size_t end = first + 1;
  for (; end < count; ++end) {
    if (channel.command_delays[end] <= Channel::kAtDeadline) continue;
    const double time = channel.command_times[end];
    if (std::max(closed, time) - std::min(opened, time) >= kWindowMillis) break;
    opened = std::min(opened, time);
    closed = std::max(closed, time);
  }
  return {end, closed};
}

}  // namespace

void apply_commands(Channel& channel, TimingWheel& wheel, Starts starts) {
  const auto count = static_cast<std::size_t>(std::exchange(channel.counters[Channel::command_count], 0));
  std::size_t window_end = 0;
  Instant start;
  for (std::size_t index = 0; index < count; ++index) {
    if (index + kCommandsAhead < count) wheel.prefetch(Slot{channel.command_slots[index + kCommandsAhead]});
    const Slot slot{channel.command_slots[index]};
    const std::int32_t delay = channel.command_delays[index];
    if (delay == Channel::kCancel) {
      wheel.cancel(slot);
    } else if (delay == Channel::kAtDeadline || starts == Starts::exact) {
      wheel.arm(slot, from_millis(channel.command_times[index]) + std::chrono::milliseconds(delay));
    } else {
      if (index >= window_end) {
        const Window window = window_from(channel, index, count);
        window_end = window.end;
        start = from_millis(window.start_millis);
      }
      wheel.arm(slot, start + std::chrono::milliseconds(delay));
    }
  }
}

}  // namespace tickloop::loop
