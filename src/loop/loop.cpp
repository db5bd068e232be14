#include "loop/loop.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "loop/commands.hpp"

namespace tickloop::loop {
namespace {

constexpr std::uint64_t kFreeTurnsPerInstant = 1'000;
constexpr RealInstant kAtOnce{};

}  // namespace

bool Loop::turn(Worker& worker) {
  if (phase_ == Phase::before_first_turn) {
    if (!first_turn_time_) first_turn_time_ = clock_.now();
    collect_timers();
    phase_ = Phase::first_timers;
  }
  if (phase_ == Phase::first_timers && !run_steps(worker)) return false;
  if (phase_ == Phase::between_turns) {
    worker.gather_io();
    begin_turn();
  }
  return run_steps(worker);
}

void Loop::begin_turn() {
  if (settings_.immediates_wait_a_turn) fix_due_immediates();
  if (clock_.kind() == Clock::Kind::simulated) pass_simulated_time();
  if (policy_ != nullptr) policy_->begin_turn(tasks_.waiting);
  tasks_.due = tasks_.waiting.size();
  phase_ = Phase::tasks;
}

/// Moves on through the turn, to the first phase that has work.
Step Loop::next_step() {
  switch (phase_) {
    case Phase::tasks:
      if (tasks_.due > 0) return Step::task;
      if (!settings_.immediates_wait_a_turn) fix_due_immediates();
      phase_ = Phase::immediates;
      [[fallthrough]];
    case Phase::immediates:
      if (counter(Channel::due_immediates) > 0) return Step::immediates;
      closing_tasks_.due = closing_tasks_.waiting.size();
      phase_ = Phase::closing_tasks;
      [[fallthrough]];
    case Phase::closing_tasks:
      if (closing_tasks_.due > 0) return Step::task;
      collect_timers();
      phase_ = Phase::timers;
      [[fallthrough]];
    case Phase::timers:
    case Phase::first_timers:
      if (!batch_is_done() || wheel_.has_due()) return Step::timers;
      phase_ = Phase::between_turns;
      past_horizon_ = at_horizon_ && (clock_.now() > horizon_ || !has_ready_work());
      [[fallthrough]];
    default:
      return Step::none;
  }
}

bool Loop::run_steps(Worker& worker) {
  for (Step step = next_step(); step != Step::none; step = next_step()) {
    if (worker.should_yield()) return false;
    if (step == Step::task) {
      run_next_task(phase_ == Phase::tasks ? tasks_ : closing_tasks_);
    } else {
      if (step == Step::timers) fill_batch();
      worker.run_in_script(step);
    }
  }
  return true;
}

Step Loop::go_on(Worker& worker) {
  if (worker.should_yield()) return Step::none;
  const bool may_turn_again = phase_ != Phase::first_timers;
  Step step = next_step();
  if (step == Step::none && may_turn_again && next_turn_needs_no_wait() && worker.may_skip_io()) {
    begin_turn();
    step = next_step();
  }
  if (step == Step::timers) fill_batch();
  return step;
}

bool Loop::next_turn_needs_no_wait() {
  return between_turns() && !past_horizon_ && ledger_.holds_loop() && wake_time() == kAtOnce;
}

void Loop::restart() {
  if (between_turns()) phase_ = Phase::before_first_turn;
}

void Loop::enqueue_promptly(Source source, Action action) {
  if (phase_ == Phase::tasks) {
    tasks_.insert_after_due({source, std::move(action)});
    ++tasks_.due;
  } else {
    enqueue(source, std::move(action));
  }
}

void Loop::run_next_task(TaskQueue& queue) {
  Task task = std::move(queue.waiting.front());
  queue.waiting.pop_front();
  --queue.due;
  run_task(task);
}

void Loop::run_now(Task task) {
  run_task(task);
}

void Loop::run_task(Task& task) {
  if (policy_ != nullptr && !policy_->admit(task)) return;
  const auto restore = [outer = std::exchange(running_source_, task.source)](Loop* loop) {
    loop->running_source_ = outer;
    if (loop->policy_ != nullptr) loop->policy_->finish();
  };
  const std::unique_ptr<Loop, decltype(restore)> afterwards(this, restore);
  task.action();
}

void Loop::collect_timers() {
  flush();
  const Instant now = clock_.now();
  at_horizon_ = now >= horizon_;
  wheel_.collect_due(std::min(now, horizon_));
}

/// Script must begin on the batch at once: until it has, it cannot tell which slots were reused.
void Loop::fill_batch() {
  if (!batch_is_done()) return;
  flush();
  counter(Channel::due_cursor) = 0;
  counter(Channel::due_count) = static_cast<std::int32_t>(wheel_.take_due(channel_.due_slots));
}

void Loop::flush() {
  if (counter(Channel::command_count) == 0) return;
  apply_commands(channel_, wheel_, clock_.kind() == Clock::Kind::real ? Starts::shared : Starts::exact);
}

void Loop::drop_work() {
  tasks_ = {};
  closing_tasks_ = {};
  if (policy_ != nullptr) policy_->drop_tasks();
  wheel_ = TimingWheel();
  std::fill_n(channel_.counters.begin(), Channel::callbacks_run, 0);
  phase_ = Phase::before_first_turn;
}

std::optional<Instant> Loop::next_deadline() {
  flush();
  if (!batch_is_done() || wheel_.has_due()) return clock_.now();
  const Instant deadline = wheel_.earliest();
  return deadline == kNever ? std::nullopt : std::optional(deadline);
}

std::optional<RealInstant> Loop::wake_time() {
  if (in_turn() || has_ready_work()) return kAtOnce;
  flush();
  if (clock_.kind() == Clock::Kind::real) {
    const Instant next = std::min(wheel_.earliest_bound(), horizon_);
    return next < kEndOfTime ? std::optional(clock_.to_real(next)) : std::nullopt;
  }
  if (std::min(wheel_.earliest_bound(), horizon_) <= clock_.now()) return kAtOnce;
  if (clock_.kind() == Clock::Kind::manual || !ledger_.holds_loop()) return std::nullopt;

  const Instant next = next_simulated_stop();
  if (next == kNever || ledger_.pace() == Pace::still) return std::nullopt;
  if (ledger_.pace() == Pace::free || !paced_since_) return kAtOnce;
  return *paced_since_ + (next - clock_.now());
}

/// The simulated clock stops at every deadline, at the end of every delay, and at the horizon if one was set.
Instant Loop::next_simulated_stop() {
  flush();
  const Instant release = policy_ != nullptr ? policy_->next_release() : kNever;
  return std::min({wheel_.earliest(), release, horizon_ < kEndOfTime ? horizon_ : kNever});
}

/// Moves the simulated clock by as much as this turn would have waited.
void Loop::pass_simulated_time() {
  // When nothing holds the loop a real run would end here, and drop its unref'd timers.
  const Pace pace = ledger_.holds_loop() ? ledger_.pace() : Pace::still;
  const std::optional<RealInstant> paced_since = std::exchange(paced_since_, std::nullopt);
  const Instant now = clock_.now();
  const Instant stop = next_simulated_stop();
  busy_turns_ = has_ready_work() ? busy_turns_ + 1 : 0;

  if (pace == Pace::real_time) {
    paced_since_ = std::chrono::steady_clock::now();
    if (paced_since) clock_.advance_to(std::min(stop, now + (*paced_since_ - *paced_since)));
  } else if (pace == Pace::free && has_ready_work()) {
    // Step past the horizon, or a script that polls would stay on it for ever.
    const Instant stepped = now + busy_wait_step(busy_turns_, kFreeTurnsPerInstant);
    clock_.advance_to(stop > now ? std::min(stop, stepped) : std::min(wheel_.earliest(), stepped));
  } else if (pace == Pace::free && stop != kNever) {
    clock_.advance_to(stop);
  }
}

}  // namespace tickloop::loop
