#include "runtime/core.hpp"

#include <unistd.h>

#include <csignal>
#include <utility>

#include "bindings/list.hpp"
#include "children/process.hpp"
#include "engine/heap.hpp"
#include "engine/setup.hpp"
#include "engine/support.hpp"
#include "engine/watchdog.hpp"

namespace tickloop::runtime {
namespace {

Options validated(Options options) {
  apply_schedule(options);
  if (options.epoch && options.clock == Clock::real) {
    throw std::invalid_argument("an epoch needs a simulated or manual clock");
  }
  if (options.until && *options.until < loop::Duration::zero()) {
    throw std::invalid_argument("`until` must not be negative");
  }
  if (options.max_callback_time && *options.max_callback_time <= loop::Duration::zero()) {
    throw std::invalid_argument("max_callback_time must be more than zero");
  }
  if (options.max_heap == 0U) throw std::invalid_argument("max_heap must be more than zero");
  return options;
}

loop::Loop::Settings loop_settings(const Options& options) {
  loop::Loop::Settings settings{.immediates_wait_a_turn = options.profile == Profile::app};
  if (options.clock == Clock::simulated) settings.clock = loop::Clock::Kind::simulated;
  if (options.clock == Clock::manual) settings.clock = loop::Clock::Kind::manual;
  return settings;
}

/// `start + duration`, or the end of time if that comes first.
loop::Instant after(loop::Instant start, loop::Duration duration) {
  return start + std::min(duration, loop::kEndOfTime - start);
}

/// A test file is one of many that its thread will run, and so is a run that is explored.
Options prepared_for(Options options) {
  if (options.tests.supervisor || !options.schedule.empty()) engine::expect_short_scripts();
  return options;
}

}  // namespace

Core::Core(Options options) : options_(prepared_for(validated(std::move(options)))), loop_(loop_settings(options_)) {
  try {
    dispatcher_.boot([this](std::string_view name, boundary::Binding& binding) {
      bindings::define_by_name(name, binding, services_);
    });
  } catch (const engine::ScriptError& error) {
    const engine::Context::Scope scope(context_);
    engine::refuse("starting up threw " + error.value().to_string());
  }
  if (!options_.trace_file.empty()) host_.call_tracer() = [this](std::string_view name) { recorder_.begin_call(name); };
  if (options_.measure_processor_time) meter_.emplace();
  if (!options_.cpu_profile_file.empty()) profiler_.emplace(options_.cpu_profile_file, context_, modules_);
}

Core::~Core() {
  release_resources();
}

void Core::abandon() noexcept {
  is_abandoned_ = true;
  console_.silence();
  driver_.request_stop();
  try {
    if (profiler_) profiler_->gather();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the profile lacks its last samples, and nobody is left to tell.
  }
  context_.terminate();
  host_.detach();
}

void Core::check_not_reentered(const char* name) const {
  if (depth_ > 0) throw UsageError(std::string(name) + " was called from inside one of the same Runtime's callbacks");
}

/// Every call from the host that can run script goes through here. Returns the exit status, if there is one by then.
template <class Work>
std::optional<int> Core::enter(Work work) {
  const std::shared_ptr<Core> self = shared_from_this();
  if (++depth_ == 1) on_entering_from_host();
  try {
    if (driver_.stop_requested()) end({});
    work();
    if (depth_ == 1) limiter_.check_heap();
  } catch (const engine::Terminated&) {  // NOLINT(bugprone-empty-catch): end() has recorded why.
  } catch (const engine::ScriptError&) {
    end({.status = 1, .error = Error({.name = "Error", .message = "the script failed, and so did describing why"})});
  } catch (...) {
    if (--depth_ == 0) before_returning_to_host();
    throw;
  }
  if (driver_.stop_requested()) end({});
  const std::optional<int> status = outcome_ ? std::optional(outcome_->status) : std::nullopt;
  if (--depth_ == 0) before_returning_to_host();
  return status;
}

void Core::on_entering_from_host() {
  if (meter_) meter_->start();
  if (profiler_) profiler_->enter();
}

void Core::before_returning_to_host() {
  if (is_abandoned_) return;
  count_callbacks();
  if (profiler_) profiler_->leave();
  const bool has_just_ended = outcome_ && !std::exchange(outcome_is_reported_, true);
  if (has_just_ended || context_.terminating()) release_resources();
  loop_.flush();
  driver_.update_fd(!outcome_);
  if (meter_) meter_->stop();
  if (!has_just_ended) return;

  console_.flush();
  if (outcome_->error && !is_abandoned_) report(*outcome_->error);
  if (!is_abandoned_) host_.futures().notify();
}

/// Script's counter wraps.
void Core::count_callbacks() {
  const auto counter = static_cast<std::uint32_t>(loop_.channel().counters[loop::Channel::callbacks_run]);
  callbacks_ += counter - static_cast<std::uint32_t>(callbacks_);
}

void Core::report(const Error& error) {
  // A copy, since the handler may set another.
  if (const auto handler = on_error_) {
    handler(error);
  } else {
    console().write_to_process(STDERR_FILENO, error.report() + '\n');
  }
}

/// Cancels everything that the script scheduled or opened.
void Core::release_resources() {
  recorder_.freeze();
  if (kills_children_) handles_.for_each<children::Process>([](children::Process& child) { child.kill(SIGKILL); });
  handles_.close_all();
  requests_.abandon_all();
  descriptors_.close_all();
  signals_.close();
  needs_reviving_ = needs_reviving_ || context_.terminating() || has_timers();
  if (needs_reviving_) loop_.drop_work();
  host_.futures().fail_all();
  if (!context_.terminating()) return;
  host_.detach();
  driver_.mailbox()->close();
}

/// Whether any timer or immediate is pending, even one that holds nothing.
bool Core::has_timers() {
  return loop_.next_deadline() || loop_.channel().counters[loop::Channel::queued_immediates] > 0;
}

void Core::end(boundary::Outcome outcome) {
  // A script that had run out of work keeps the status that it finished with.
  if (!outcome_ && scheduled_run_) outcome_ = scheduled_run_->failure();
  if (!outcome_) outcome_ = std::move(outcome);
  if (context_.terminating()) return;
  host_.link()->fatal_error = outcome_->error;
  driver_.request_stop();
  if (profiler_) {
    // The turn that ends the script never returns, so the sleep before it is noted here.
    profiler_->after_turn(driver_.last_sleep().first, driver_.last_sleep().second);
    profiler_->gather();
  }
  // In this order, a script that is ended from outside leaves its group to the thread's next runtime.
  context_.terminate();
  const engine::Context::Scope closing(context_);
}

void Core::run_main(const ScriptWork& work) {
  if (context_.terminating() || driver_.stop_requested()) throw UsageError("the script has ended");
  enter([&] {
    const engine::Context::Scope scope(context_);
    revive();
    work(context_, dispatcher_);
    if (std::exchange(has_started_, true) || !options_.until) return;
    // Real time counts from here, so that loading is not charged and `until` means the same on every clock.
    loop_.set_horizon(
        after(options_.clock == Clock::real ? loop_.clock().now() : loop::Clock::kInjectedStart, *options_.until));
  });
}

/// Takes back the normal end of a script that had run out of work.
void Core::revive() {
  if (!outcome_ || context_.terminating()) return;
  outcome_.reset();
  outcome_is_reported_ = false;
  recorder_.thaw();
  if (std::exchange(needs_reviving_, false)) call_lifecycle("revive");
  driver_.update_fd(true);
}

/// Whether the host has posted to a script that had run out of work, or has begun to hold its loop.
bool Core::has_new_work() const {
  if (!outcome_ || outcome_->reason != ExitReason::out_of_work || context_.terminating()) return false;
  return driver_.mailbox()->has_work() || loop_.ledger().holding_entries() > 0;
}

void Core::call_script(const std::function<void()>& work) {
  enter([&] {
    const engine::Context::Scope scope(context_);
    std::optional<boundary::Outcome> earlier = outcome_;
    revive();
    work();
    // A call that left nothing to do leaves a finished script finished.
    if (!outcome_ && !alive()) outcome_ = std::move(earlier);
  });
}

void Core::run_until(const std::function<bool()>& done) {
  check_not_reentered("Future::get()");
  // The manual clock cannot move while its own thread waits here.
  const auto can_go_on = [&] {
    return options_.clock != Clock::manual || driver_.has_work_or_deadline() || loop_.ledger().holding_entries() > 0;
  };
  enter([&] {
    while (!done() && !outcome_ && alive() && !loop_.past_horizon() && can_go_on()) {
      wait_and_turn(false);
    }
  });
}

bool Core::waits_for_advance() {
  return options_.clock == Clock::manual && !outcome_ && loop_.next_deadline();
}

void Core::wait_and_turn(bool may_go_on) {
  if (!scheduled_run_) {
    driver_.wait_and_turn(may_go_on, real_speed_warning_.update());
  } else if (const auto return_by = scheduled_run_->review(); !scheduled_run_->is_endless()) {
    driver_.wait_and_turn(false, return_by);
  } else {
    end({});
  }
  limiter_.check_heap();
  count_callbacks();
  if (profiler_) profiler_->after_turn(driver_.last_sleep().first, driver_.last_sleep().second);
}

int Core::run() {
  check_not_reentered("run()");
  return *enter([&] {
    if (has_new_work()) revive();
    while (!outcome_) {
      loop_.restart();
      while (!outcome_ && alive() && !loop_.past_horizon()) {
        wait_and_turn(true);
      }
      if (outcome_ || driver_.stop_requested()) return;
      // A script whose work ends just at the horizon has not been cut short.
      if (!alive()) call_lifecycle("beforeExit");
      if (!alive() || loop_.past_horizon()) finish(alive() ? ExitReason::until : ExitReason::out_of_work);
    }
  });
}

void Core::poll(std::optional<loop::Duration> budget) {
  check_not_reentered("poll()");
  std::optional<loop::RealInstant> deadline;
  if (budget) deadline = std::chrono::steady_clock::now() + after({}, *budget).time_since_epoch();
  enter([&] {
    if (has_new_work()) revive();
    driver_.poll(deadline);
    real_speed_warning_.update();
    if (!outcome_ && loop_.past_horizon()) finish(ExitReason::until);
  });
}

/// The normal end: the `exit` event, and the status that it leaves.
void Core::finish(ExitReason reason) {
  if (loop_.clock().now() >= loop::kEndOfTime) {
    end({.status = 1,
         .error = Error({.name = "RangeError",
                         .message = "the script is still running after 200 years, where its clock ends",
                         .code = "ERR_CLOCK_LIMIT"})});
    return;
  }
  const engine::Context::Scope scope(context_);
  needs_reviving_ = true;
  const bool is_cut_short = reason == ExitReason::until;
  outcome_ = {.status = call_lifecycle(is_cut_short ? "endAtHorizon" : "endNaturally").to_int(), .reason = reason};
}

engine::Value Core::call_lifecycle(std::string_view step) {
  const engine::Context::Scope scope(context_);
  return dispatcher_.call(dispatcher_.unit("core/process/steps").get(step));
}

void Core::advance(loop::Duration duration) {
  if (options_.clock != Clock::manual) throw UsageError("advance() needs Clock::manual");
  if (duration < loop::Duration::zero()) throw UsageError("advance() cannot move time back");
  loop_.clock().advance_to(after(loop_.clock().now(), duration));
  if (depth_ == 0) driver_.update_fd(!outcome_);
}

void Core::stop() {
  driver_.request_stop();
  if (std::this_thread::get_id() == host_.link()->thread) enter([] {});
}

std::vector<PendingWork> Core::pending() {
  // No script may run while the limiter has interrupted some.
  if (recorder_.recording() || outcome_ || limiter_.is_calling_host()) return recorder_.pending();
  std::vector<PendingWork> pending;
  enter([&] {
    const engine::Context::Scope scope(context_);
    const engine::Untimed untimed;
    dispatcher_.call(dispatcher_.unit("core/diagnostics/recording").get("announcePending"));
    pending = recorder_.pending();
    recorder_.forget_timers();
  });
  return pending;
}

Usage Core::usage() {
  count_callbacks();
  return {.processor_time = meter_ ? std::optional(meter_->total()) : std::nullopt,
          .callbacks = callbacks_,
          .calls_into_script = host_.counts().calls_into_script,
          .calls_into_host = host_.counts().calls_into_host,
          .heap_bytes = context_.terminating() ? 0 : engine::heap_usage(context_).used_bytes};
}

void Core::close_traces() {
  // A file that cannot be written must not cost the others.
  std::exception_ptr failure;
  try {
    if (profiler_) profiler_->close();
  } catch (const std::system_error&) {
    failure = std::current_exception();
  }
  recorder_.close_files();
  if (failure) std::rethrow_exception(failure);
}

std::string Core::declare_bindings() {
  const engine::Context::Scope scope(context_);
  return bindings::declare_all(context_, services_);
}

bool Core::alive() const {
  if (driver_.stop_requested()) return false;
  return outcome_ ? has_new_work() : loop_.alive() || driver_.mailbox()->size() > 0;
}

}  // namespace tickloop::runtime
