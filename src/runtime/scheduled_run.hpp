#pragma once

#include <atomic>
#include <thread>

#include "boundary/outcome.hpp"
#include "runtime/driver.hpp"
#include "schedules/director.hpp"

namespace tickloop::runtime {

/// Gives the options what their schedule implies. Throws std::invalid_argument if it is bad, or they contradict it.
void apply_schedule(Options& options);

/// What a runtime has besides when it follows a schedule: the director, and three ways to tell that it will not end.
class ScheduledRun {
 public:
  enum class Endlessness { none, stuck, out_of_patience, timed_out };

  ScheduledRun(const Options& options, loop::Loop& loop, diagnostics::Recorder& recorder, Driver& driver);

  schedules::Director& director() { return director_; }
  [[nodiscard]] Endlessness endlessness() const { return endlessness_; }
  [[nodiscard]] bool is_endless() const { return endlessness_ != Endlessness::none; }

  /// Call it before each wait. Returns when the wait must end, if it would not by itself.
  std::optional<loop::RealInstant> review();
  /// How the script must end now, if it has turned out to be endless.
  [[nodiscard]] std::optional<boundary::Outcome> failure() const;

 private:
  [[nodiscard]] bool is_out_of_patience() const;

  schedules::Schedule schedule_;
  std::chrono::milliseconds time_limit_;
  loop::Loop& loop_;
  diagnostics::Recorder& recorder_;
  Driver& driver_;
  schedules::Director director_;
  std::optional<loop::RealInstant> stuck_since_;
  std::uint64_t callbacks_at_review_ = 0;
  std::atomic<Endlessness> endlessness_ = Endlessness::none;
  std::jthread timekeeper_;
};

}  // namespace tickloop::runtime
