#pragma once

// What is worth trying on a run. This is where the search uses what the runtime knows.

#include "schedules/hash.hpp"
#include "schedules/run_log.hpp"

namespace tickloop::schedules {

/// Splits apart, which take no time.
inline constexpr std::size_t kMostInSchedule = 3;

struct Move {
  /// One, except for a move that splits many reads at once, or delays several replicas.
  Disturbances disturbances;
  EventIndex event = 0;
  Group group = 0;
  /// The same for moves that do the same thing to the same group of events, aimed at the same other group.
  std::uint64_t idea = 0;
  /// The same for moves that do the same thing to any event.
  std::uint64_t style = 0;
  /// Lower for a move that is likelier to find something.
  double cost = 0;
};

/// Each move ends just before, at or just after something else is due, or is as long as it may be. One that could
/// change neither the order of events nor a time that the script reads is left out. Of a group with many events, only
/// a few are taken.
std::vector<Move> moves_for(const RunLog& log, std::chrono::milliseconds max_delay, Random& random);

}  // namespace tickloop::schedules
