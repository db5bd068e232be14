#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "boundary/dispatcher.hpp"
#include "io/mailbox.hpp"
#include "io/poller.hpp"
#include "loop/loop.hpp"

namespace tickloop::runtime {

/// Connects the passive loop to the system and to script: it waits, gathers I/O, and runs what the loop says is due.
class Driver final : public loop::Worker {
 public:
  Driver(loop::Loop& loop, boundary::Dispatcher& dispatcher);
  ~Driver();

  /// One turn for a host that does its own waiting. It stops early once `deadline` has passed.
  void poll(std::optional<loop::RealInstant> deadline);
  /// One turn, after sleeping until there is a reason for one.
  /// `may_go_on` lets script run further turns, for as long as they need nothing from the system.
  /// At `return_by` it returns with no turn.
  void wait_and_turn(bool may_go_on, std::optional<loop::RealInstant> return_by);
  /// Whether wait_and_turn() would return with no help from outside.
  bool has_work_or_deadline() { return wake_time().has_value(); }

  /// The descriptor for a host to wait on. From the first call on, update_fd() keeps it true.
  int fd();
  /// Makes fd() readable now, or at the moment when there will be work. Call it before each return to the host.
  void update_fd(bool script_is_live);

  /// These three are safe from any thread, and take effect after the current callback.
  void set_suspended(bool suspended);
  void request_stop();
  [[nodiscard]] bool stop_requested() const { return stop_requested_; }
  [[nodiscard]] bool is_suspended() const { return suspended_; }

  /// Has `check` called between any two callbacks, which makes each a little dearer. It may end the script.
  void check_between_callbacks(std::function<void()> check) { check_ = std::move(check); }
  /// When wait_and_turn() last fell asleep, and when it woke.
  [[nodiscard]] const std::pair<loop::RealInstant, loop::RealInstant>& last_sleep() const { return last_sleep_; }

  [[nodiscard]] const std::shared_ptr<io::Mailbox>& mailbox() const { return mailbox_; }
  io::Poller& poller() { return poller_; }

  void gather_io() override;
  bool may_skip_io() override;
  void run_in_script(loop::Step step) override { dispatcher_.run_steps(step); }
  bool should_yield() override;
  [[nodiscard]] loop::Duration idle_time() const override { return idle_time_; }

 private:
  void turn();
  void run_posted();
  [[nodiscard]] bool over_budget() const;
  std::optional<loop::RealInstant> wake_time();
  void set_attention(bool needed);

  loop::Loop& loop_;
  boundary::Dispatcher& dispatcher_;
  std::shared_ptr<io::Mailbox> mailbox_ = std::make_shared<io::Mailbox>();
  io::Poller poller_;

  std::atomic<bool> suspended_ = false;
  std::atomic<bool> stop_requested_ = false;
  bool fd_is_watched_ = false;
  bool script_is_live_ = true;
  /// Whether the host is in run(), and so does not count turns.
  bool runs_freely_ = false;
  loop::Duration idle_time_{};
  std::pair<loop::RealInstant, loop::RealInstant> last_sleep_;
  std::function<void()> check_;

  /// A poll always runs one callback, however small its budget.
  std::optional<loop::RealInstant> budget_deadline_;
  bool made_progress_ = false;
  std::int32_t callbacks_before_poll_ = 0;

  /// Whether the poller has run since the last I/O phase, and how many turns have gone by without it.
  bool just_polled_ = false;
  long idle_poll_tick_ = 0;
};

}  // namespace tickloop::runtime
