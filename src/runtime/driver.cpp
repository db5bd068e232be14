#include "runtime/driver.hpp"

#include <sys/eventfd.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "engine/setup.hpp"

namespace tickloop::runtime {
namespace {

using loop::Channel;
using loop::RealInstant;

constexpr RealInstant kAtOnce{};

/// Changes every few milliseconds, and is much cheaper to read than the time.
long coarse_tick() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  return time.tv_nsec;
}

RealInstant real_now() {
  return std::chrono::steady_clock::now();
}

std::optional<RealInstant> sooner(std::optional<RealInstant> left, std::optional<RealInstant> right) {
  if (!left || !right) return left ? left : right;
  return std::min(*left, *right);
}

/// A processor wakes from a long sleep far more slowly than from a short one, having powered down or been lent to
/// another guest. So a long sleep ends just short of its deadline, and a second covers the rest.
std::optional<RealInstant> end_of_sleep(std::optional<RealInstant> deadline) {
  constexpr std::chrono::microseconds kLastStretch{150};
  if (!deadline || *deadline - real_now() < 2 * kLastStretch) return deadline;
  return *deadline - kLastStretch;
}

}  // namespace

Driver::Driver(loop::Loop& loop, boundary::Dispatcher& dispatcher) : loop_(loop), dispatcher_(dispatcher) {
  poller_.watch(mailbox_->fd(), [this] {
    eventfd_t wake_ups = 0;
    eventfd_read(mailbox_->fd(), &wake_ups);
  });
  poller_.watch(engine::housekeeping::fd(), engine::housekeeping::reschedule);
}

Driver::~Driver() {
  mailbox_->close();
}

void Driver::poll(std::optional<RealInstant> deadline) {
  runs_freely_ = false;
  budget_deadline_ = deadline;
  made_progress_ = false;
  callbacks_before_poll_ = loop_.channel().counters[Channel::callbacks_run];
  poller_.poll();
  just_polled_ = true;
  engine::housekeeping::run_if_due();
  if (script_is_live_) turn();
}

void Driver::wait_and_turn(bool may_go_on, std::optional<RealInstant> return_by) {
  runs_freely_ = may_go_on;
  budget_deadline_.reset();
  // The loop's first turn begins with timers, and must not wait before it.
  const std::optional<RealInstant> wake = suspended_ || loop_.between_turns() ? wake_time() : kAtOnce;
  if (wake != kAtOnce && (!wake || *wake > real_now())) {
    poller_.set_alarm(sooner(sooner(end_of_sleep(wake), return_by), engine::housekeeping::next_time()));
    const RealInstant fell_asleep = real_now();
    poller_.wait();
    last_sleep_ = {fell_asleep, real_now()};
    idle_time_ += last_sleep_.second - fell_asleep;
    just_polled_ = true;
    engine::housekeeping::run_if_due();
    // Waking for nothing is no reason for a turn, which would run unref'd immediates before their time.
    const std::optional<RealInstant> next = wake_time();
    if (!next || *next > real_now()) return;
  }
  turn();
}

void Driver::turn() {
  // Script asks should_yield() only when told to. The order matters: another thread sets its flag, then attention.
  set_attention(budget_deadline_ || check_);
  if (suspended_ || stop_requested_) {
    run_posted();
    return;
  }
  loop_.turn(*this);
}

void Driver::gather_io() {
  const bool polled = std::exchange(just_polled_, false);
  // With no I/O open, a poll can only find the engine's housekeeping. That is paced by time, not by turns, since long
  // turns make the most garbage.
  const long tick = coarse_tick();
  if (!polled && (poller_.has_io() || std::exchange(idle_poll_tick_, tick) != tick)) {
    poller_.poll();
    engine::housekeeping::run_if_due();
  }
  run_posted();
}

bool Driver::may_skip_io() {
  return runs_freely_ && !poller_.has_io() && mailbox_->size() == 0 && coarse_tick() == idle_poll_tick_;
}

void Driver::run_posted() {
  for (std::size_t waiting = mailbox_->size(); waiting > 0 && !stop_requested_ && !over_budget(); --waiting) {
    made_progress_ = true;
    if (const io::Mailbox::Message message = mailbox_->take()) message();
  }
}

bool Driver::over_budget() const {
  if (!budget_deadline_) return false;
  const bool ran_callback = loop_.channel().counters[Channel::callbacks_run] != callbacks_before_poll_;
  return (made_progress_ || ran_callback) && real_now() >= *budget_deadline_;
}

bool Driver::should_yield() {
  if (check_) check_();
  return suspended_ || stop_requested_ || over_budget();
}

std::optional<RealInstant> Driver::wake_time() {
  if (!script_is_live_) return std::nullopt;
  if (stop_requested_ || mailbox_->size() > 0) return kAtOnce;
  if (suspended_) return std::nullopt;
  return loop_.wake_time();
}

int Driver::fd() {
  if (!std::exchange(fd_is_watched_, true)) update_fd(script_is_live_);
  return poller_.fd();
}

void Driver::update_fd(bool script_is_live) {
  script_is_live_ = script_is_live;
  if (!fd_is_watched_) return;
  // libuv adds a descriptor to the set behind fd() only when it next polls.
  if (uv_backend_timeout(poller_.uv()) == 0) poller_.poll();
  poller_.set_alarm(sooner(wake_time(), engine::housekeeping::next_time()));
}

void Driver::set_suspended(bool suspended) {
  suspended_ = suspended;
  set_attention(true);
  mailbox_->wake();
}

void Driver::request_stop() {
  stop_requested_ = true;
  set_attention(true);
  mailbox_->wake();
}

void Driver::set_attention(bool needed) {
  const std::atomic_ref attention(loop_.channel().counters[Channel::attention]);
  if (attention.load(std::memory_order_relaxed) != static_cast<int>(needed)) attention.store(needed ? 1 : 0);
}

}  // namespace tickloop::runtime
