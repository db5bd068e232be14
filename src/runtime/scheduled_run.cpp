#include "runtime/scheduled_run.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>

#include "diagnostics/text.hpp"
#include "schedules/token.hpp"

namespace tickloop::runtime {
namespace {

/// For what the script has already set off and the system has yet to report, such as a signal to itself.
constexpr std::chrono::milliseconds kWaitForLastNews{40};

}  // namespace

void apply_schedule(Options& options) {
  if (options.schedule.empty()) return;
  const schedules::Schedule schedule = schedules::parse_token(options.schedule);
  if (options.clock == Clock::manual) throw std::invalid_argument("a schedule needs the simulated clock");
  if (options.epoch.value_or(schedule.epoch) != schedule.epoch ||
      options.random_seed.value_or(schedule.random_seed) != schedule.random_seed) {
    throw std::invalid_argument("a schedule carries its own epoch and random seed");
  }
  options.clock = Clock::simulated;
  options.epoch = schedule.epoch;
  options.random_seed = schedule.random_seed;
  options.record_sites = true;
  options.interruptible = true;
}

ScheduledRun::ScheduledRun(const Options& options, loop::Loop& loop, diagnostics::Recorder& recorder, Driver& driver)
    : schedule_(schedules::parse_token(options.schedule)),
      time_limit_(options.tests.timeout),
      loop_(loop),
      recorder_(recorder),
      driver_(driver),
      director_(schedule_.disturbances, loop, recorder) {
  // A test file's limit is for each test, and its supervisor sees to that.
  if (time_limit_.count() <= 0 || options.tests.supervisor) return;
  timekeeper_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (std::condition_variable_any().wait_for(lock, stop, time_limit_, [&] { return stop.stop_requested(); })) return;
    endlessness_ = Endlessness::timed_out;
    driver_.request_stop();
  });
}

bool ScheduledRun::is_out_of_patience() const {
  constexpr std::uint64_t kTimesOverForSpinning = 10;
  if (!schedule_.patience || director_.callbacks() <= schedule_.patience->callbacks) return false;
  const loop::Duration length = loop_.clock().now() - loop::Clock::kInjectedStart;
  return std::cmp_greater(length / std::chrono::seconds(1), schedule_.patience->seconds) ||
         director_.callbacks() > kTimesOverForSpinning * schedule_.patience->callbacks;
}

std::optional<loop::RealInstant> ScheduledRun::review() {
  if (is_out_of_patience()) endlessness_ = Endlessness::out_of_patience;
  if (driver_.is_suspended() || loop_.ledger().pace() != loop::Pace::free || driver_.has_work_or_deadline()) {
    stuck_since_.reset();
    return std::nullopt;
  }
  if (std::exchange(callbacks_at_review_, director_.callbacks()) != director_.callbacks()) stuck_since_.reset();
  const loop::RealInstant now = std::chrono::steady_clock::now();
  if (stuck_since_ && now >= *stuck_since_ + kWaitForLastNews) endlessness_ = Endlessness::stuck;
  if (!stuck_since_) stuck_since_ = now;
  return *stuck_since_ + kWaitForLastNews;
}

std::optional<boundary::Outcome> ScheduledRun::failure() const {
  using diagnostics::format_count;
  using diagnostics::format_duration;
  std::string message;
  switch (endlessness_.load()) {
    case Endlessness::none:
      return std::nullopt;
    case Endlessness::stuck:
      message = "the run never ends: something holds the loop, and nothing is left that could wake it";
      break;
    case Endlessness::out_of_patience:
      message = fmt::format("the run does not end: it is still going after {} callbacks and {} of virtual time",
                            format_count(director_.callbacks()),
                            format_duration(loop_.clock().now() - loop::Clock::kInjectedStart));
      break;
    case Endlessness::timed_out:
      message = fmt::format("the run did not end within {} of real time", format_duration(time_limit_));
      break;
  }
  const Explanation facts{.pending = recorder_.pending(), .waiting = recorder_.waiting()};
  std::string report = fmt::format("Error: {}\n\n{}", message, facts.text({.folder = diagnostics::working_folder()}));
  report.pop_back();
  return boundary::Outcome{
      .status = 1,
      .error = Error({.name = "Error", .message = message, .code = "ERR_ENDLESS_RUN", .report = std::move(report)})};
}

}  // namespace tickloop::runtime
