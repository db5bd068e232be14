#pragma once

#include "runtime/scheduled_run.hpp"
#include "schedules/search.hpp"

namespace tickloop::runtime {

/// Runs a program under the schedules that a strategy chooses, and shrinks the first that fails.
class Explorer {
 public:
  /// Throws std::invalid_argument for options that are out of range.
  Explorer(Options options, const Program& program);

  [[nodiscard]] std::uint64_t random_seed() const { return schedule_.random_seed; }
  /// Once.
  Exploration explore(schedules::Strategy& strategy);

 private:
  struct Run {
    int status = 0;
    std::string output;
    ScheduleReport report;
    ScheduledRun::Endlessness endlessness = ScheduledRun::Endlessness::none;
    schedules::RunLog log;
  };

  enum class Traces { wanted, unwanted };

  Run run(const schedules::Disturbances& disturbances, Traces traces = Traces::unwanted);
  void set_patience(const schedules::RunLog& first);
  Finding settle(Run failed);

  Options options_;
  const Program& program_;
  schedules::Schedule schedule_;
  Exploration result_;
};

}  // namespace tickloop::runtime
