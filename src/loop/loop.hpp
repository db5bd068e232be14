#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "loop/channel.hpp"
#include "loop/clock.hpp"
#include "loop/ledger.hpp"
#include "loop/policy.hpp"
#include "loop/timing_wheel.hpp"

namespace tickloop::loop {

/// What a turn has to run next.
enum class Step { none, task, immediates, timers };

/// The work that a turn calls for. The loop decides what runs and in which order; this does the running.
class Worker {
 public:
  /// Finds out, without blocking, what the outside world has ready, and enqueues a task for each thing.
  virtual void gather_io() = 0;
  /// Whether one more turn may begin with neither a return from Loop::turn() nor a call to gather_io().
  virtual bool may_skip_io() = 0;
  /// Runs immediates until the channel's `due_immediates` is zero, or timers until its `due_cursor` reaches
  /// `due_count`, unless it should yield first.
  virtual void run_in_script(Step step) = 0;
  /// Whether to stop between two callbacks. A worker that says yes before any has run makes no progress.
  virtual bool should_yield() = 0;
  /// How long it has slept in all, waiting for something to do.
  [[nodiscard]] virtual Duration idle_time() const = 0;

 protected:
  ~Worker() = default;
};

/// The event loop, which is passive: it says what is due, when next, and whether it is alive, and never waits.
///
/// A turn is I/O tasks, then the immediates that were queued before that phase began, then closing tasks, then due
/// timers. Due timers also run once before the first turn.
class Loop {
 public:
  using Action = std::function<void()>;

  struct Settings {
    Clock::Kind clock = Clock::Kind::real;
    /// Whether an immediate that an I/O task queues waits for the next turn.
    bool immediates_wait_a_turn = false;
  };

  explicit Loop(const Settings& settings) : settings_(settings), clock_(settings.clock) {}

  /// Runs a turn, or the rest of one that yielded. Returns false if it yielded.
  bool turn(Worker& worker);
  /// For a worker that has finished its immediates or its batch of timers, and would rather not return: entering script
  /// costs more than a whole turn. Unless this gives Step::immediates or Step::timers to run next, it must return.
  Step go_on(Worker& worker);
  /// Makes the next turn a first one again. Does nothing in the middle of a turn.
  void restart();
  /// Whether the next call to turn() begins with I/O, which makes now the time to wait for some.
  [[nodiscard]] bool between_turns() const { return phase_ == Phase::between_turns; }

  /// Queues a task for the next I/O phase. It holds the loop until it has run. Everything from outside that the loop
  /// hands to script comes through here or the next two.
  void enqueue(Source source, Action action) { tasks_.waiting.push_back({source, std::move(action)}); }
  /// The same, except that during an I/O phase the task runs at the end of that one.
  void enqueue_promptly(Source source, Action action);
  /// The same for the next closing phase, which is where Node says that a socket has closed: the newest first.
  void enqueue_closing(Source source, Action action) { closing_tasks_.insert_after_due({source, std::move(action)}); }
  /// Runs a task at once, as a part of whatever is running, unless the policy puts it off.
  void run_now(Task task);
  /// The policy must last for as long as the loop is used.
  void set_policy(Policy& policy) { policy_ = &policy; }
  /// Null unless the run follows a schedule.
  [[nodiscard]] Policy* policy() const { return policy_; }
  /// The source of the task that is running, if one is.
  [[nodiscard]] const std::optional<Source>& running_source() const { return running_source_; }
  /// Forgets queued tasks, armed timers and the turn in progress. Script must forget its side too, if it runs again.
  void drop_work();
  /// Brings the wheel up to date with script's commands.
  void flush();

  [[nodiscard]] bool alive() const { return ledger_.holds_loop() || has_tasks() || in_turn(); }
  /// The earliest deadline of any armed timer, whether or not it holds the loop.
  std::optional<Instant> next_deadline();
  /// When, on the system's clock, turn() will next have something to do. Empty if only the outside can give it any.
  std::optional<RealInstant> wake_time();

  /// Timers due after this moment do not run, and past_horizon() turns true once all that is due by then has run.
  void set_horizon(Instant horizon) { horizon_ = horizon; }
  [[nodiscard]] bool past_horizon() const { return past_horizon_; }

  [[nodiscard]] const std::optional<Instant>& first_turn_time() const { return first_turn_time_; }
  /// Under the simulated clock, how many turns in a row have begun with work ready.
  [[nodiscard]] std::uint64_t busy_turns() const { return busy_turns_; }

  Channel& channel() { return channel_; }
  Clock& clock() { return clock_; }
  Ledger& ledger() { return ledger_; }
  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  [[nodiscard]] const TimingWheel& wheel() const { return wheel_; }

 private:
  enum class Phase { before_first_turn, first_timers, between_turns, tasks, immediates, closing_tasks, timers };

  struct TaskQueue {
    std::deque<Task> waiting;
    /// How many at the front belong to the phase that is running.
    std::size_t due = 0;

    void insert_after_due(Task task) {
      waiting.insert(waiting.begin() + static_cast<std::ptrdiff_t>(due), std::move(task));
    }
  };

  [[nodiscard]] bool in_turn() const { return phase_ != Phase::between_turns && phase_ != Phase::before_first_turn; }
  [[nodiscard]] bool has_ready_work() const {
    return ledger_.holding_immediates() > 0 || has_tasks() || (policy_ != nullptr && policy_->has_ready_tasks());
  }
  [[nodiscard]] bool has_tasks() const { return !tasks_.waiting.empty() || !closing_tasks_.waiting.empty(); }
  std::int32_t& counter(Channel::Counter name) { return channel_.counters[name]; }
  bool batch_is_done() { return counter(Channel::due_cursor) == counter(Channel::due_count); }
  bool next_turn_needs_no_wait();
  void begin_turn();
  Step next_step();
  bool run_steps(Worker& worker);
  void fix_due_immediates() { counter(Channel::due_immediates) = counter(Channel::queued_immediates); }
  void collect_timers();
  void fill_batch();
  void run_next_task(TaskQueue& queue);
  void run_task(Task& task);
  void pass_simulated_time();
  Instant next_simulated_stop();

  Settings settings_;
  Channel channel_;
  Clock clock_;
  Ledger ledger_{channel_};
  TimingWheel wheel_;

  Phase phase_ = Phase::before_first_turn;
  TaskQueue tasks_;
  TaskQueue closing_tasks_;
  std::optional<Source> running_source_;
  Policy* policy_ = nullptr;
  std::optional<Instant> first_turn_time_;

  Instant horizon_ = kEndOfTime;
  bool at_horizon_ = false;
  bool past_horizon_ = false;

  // For the simulated clock.
  std::uint64_t busy_turns_ = 0;
  std::optional<RealInstant> paced_since_;
};

}  // namespace tickloop::loop
