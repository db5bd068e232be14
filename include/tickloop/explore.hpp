#pragma once

// Finding the timing bugs in a script, and replaying them. docs/explore.md has the rules.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickloop/diagnostics.hpp"
#include "tickloop/options.hpp"

namespace tickloop {

class Runtime;

/// What became of Options::schedule in a run.
struct ScheduleReport {
  /// Those that have happened, in order.
  std::vector<Disturbance> disturbances;
  /// How many the run has not come to. Any that are left at its end mean that the token does not fit the script.
  std::size_t unmet = 0;
  /// A child process, an outside peer or work of the host's took part, so the run may not repeat.
  bool had_outsiders = false;
};

/// A schedule under which a script fails, shrunk to the fewest and shortest disturbances.
struct Finding {
  /// The run that first failed, counting from 1, which is the undisturbed one.
  std::uint64_t run = 0;
  /// For Options::schedule.
  std::string token;
  /// None if the script fails anyway.
  std::vector<Disturbance> disturbances;
  int status = 0;
  /// What the failing run printed and the error that ended it, unless the program set handlers of its own.
  std::string output;
  /// False if the schedule passed when it was run once more.
  bool repeats = true;
};

struct Exploration {
  /// Up to the first failure. Shrinking takes more, which are not counted.
  std::uint64_t runs = 0;
  /// It stopped early, having no more schedules that could change anything.
  bool ran_out = false;
  /// As in ScheduleReport, for any of the runs.
  bool had_outsiders = false;
  std::optional<Finding> finding;
};

/// Loads a script into a new runtime, runs it to its end and returns its status. Any but 0 is a failure.
using Program = std::function<int(Runtime&)>;

/// Runs `program` up to `options.explore.runs` times on the simulated clock, each time in a new runtime and under
/// another schedule, and stops at the first failure. The last run that fails is that of the finding, and so are the
/// trace and the timeline. The script's real effects, such as files written, happen in every run.
///
/// Throws std::invalid_argument for options that are out of range, and passes on what `program` or a Runtime throws.
Exploration explore(Options options, const Program& program);

/// Throws std::invalid_argument, which says why, unless this release can read the token.
void check_schedule(std::string_view token);

}  // namespace tickloop
