#pragma once

// A schedule is the plain run plus a few disturbances. Tokens store these numbers, so none may change its meaning.

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

namespace tickloop::schedules {

enum class EventKind : std::uint8_t {
  main_script = 0,
  timer = 1,
  immediate = 2,
  request_start = 3,   ///< A request takes effect.
  request_middle = 4,  ///< It has opened its file, and goes on to write.
  request_end = 5,     ///< Script hears of it.
  connect = 6,         ///< A client's handshake begins.
  connected = 7,
  accept = 8,
  data = 9,
  end_of_stream = 10,
  datagram = 11,
  child_exit = 12,
  closed = 13,
  other = 14,
};
inline constexpr std::size_t kEventKinds = 15;

/// Whether the system can be slow to bring it about. A timer is late only if the whole process is.
constexpr bool can_be_delayed(EventKind kind) {
  return kind >= EventKind::request_start && kind <= EventKind::child_exit;
}

/// Names one event of a run. It counts only among the event's own kin, so that other disturbances, and edits to other
/// lines of the program, leave it naming the same one.
struct Point {
  EventKind kind = EventKind::main_script;
  /// A hash of the type of the timer, handle or request, and of the text of the user's line that made it.
  std::uint16_t line = 0;
  /// How many had been made with that hash before it.
  std::uint32_t subject = 0;
  /// How many events of this kind it has had before. For data, how many writes.
  std::uint32_t step = 0;
  /// For data, the first byte within that write.
  std::uint32_t offset = 0;

  auto operator<=>(const Point&) const = default;
};

enum class Action : std::uint8_t {
  stall_before = 0,
  stall_after = 1,
  /// Holds up the event, and what follows it from the same source. Within a read that is a split.
  delay = 2,
};

struct Disturbance {
  Action action = Action::stall_before;
  Point point;
  std::uint32_t millis = 0;
  /// A delay ends with the first turn that begins once `millis` have passed, or this many turns after that one.
  std::uint32_t turns = 0;

  [[nodiscard]] bool is_at(const Disturbance& other) const { return action == other.action && point == other.point; }
  auto operator<=>(const Disturbance&) const = default;
};

using Disturbances = std::vector<Disturbance>;

inline constexpr std::chrono::hours kLongestDisturbance{24};
/// So few that a delay counted in turns never moves the clock.
inline constexpr std::uint32_t kMostTurns = 500;

/// A run counts as endless once it has passed both of these, or ten times the callbacks.
struct Patience {
  std::uint64_t callbacks = 0;
  std::uint64_t seconds = 0;

  bool operator==(const Patience&) const = default;
};

struct Schedule {
  std::chrono::sys_time<std::chrono::milliseconds> epoch;
  std::uint64_t random_seed = 0;
  std::optional<Patience> patience;
  Disturbances disturbances;

  bool operator==(const Schedule&) const = default;
};

}  // namespace tickloop::schedules
