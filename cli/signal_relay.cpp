#include "signal_relay.hpp"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace tickloop::cli {
namespace {

using std::chrono::steady_clock;

/// How long the loop has to answer.
constexpr std::chrono::seconds kPatience{2};
/// How long a callback must have run to be answered for.
constexpr std::chrono::milliseconds kLongCallback{200};
/// Both are processor time.
constexpr std::chrono::milliseconds kSignOfLife{20};
constexpr std::chrono::milliseconds kEnoughToAnswer = 4 * kLongCallback;

sigset_t set_of(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) {
    sigaddset(&set, signal);
  }
  return set;
}

const sigset_t kRelayed = set_of({SIGUSR1, SIGINT, SIGTERM});

/// The one-shot handlers of terminal_mode.hpp count as that.
bool has_default_action(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_DFL || (action.sa_flags & SA_RESETHAND) != 0;
}

/// Does what the signal would have done had it not been blocked, save that SIGUSR1 never ends the process.
void release(int signal) {
  if (signal == SIGUSR1 && has_default_action(signal)) return;
  const sigset_t only = set_of({signal});
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  pthread_sigmask(SIG_BLOCK, &only, nullptr);
}

/// The next relayed signal, or a negative number once `patience` has passed.
int take_signal(std::chrono::nanoseconds patience, siginfo_t& info) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(patience);
  const timespec timeout{.tv_sec = seconds.count(), .tv_nsec = (patience - seconds).count()};
  return sigtimedwait(&kRelayed, &info, &timeout);
}

std::chrono::nanoseconds time_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

clockid_t processor_clock_of_this_thread() {
  clockid_t clock{};
  pthread_getcpuclockid(pthread_self(), &clock);
  return clock;
}

/// The script may be stuck writing to this same descriptor, and a notice is not worth waiting for.
void print_if_writable(std::string_view text) {
  pollfd stream{.fd = STDERR_FILENO, .events = POLLOUT};
  if (poll(&stream, 1, 0) == 1) std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace

void SignalRelay::block_signals() {
  pthread_sigmask(SIG_BLOCK, &kRelayed, nullptr);
}

SignalRelay::SignalRelay(Runtime& js, Handler handler)
    : js_(js),
      handler_(std::move(handler)),
      waiter_([this, clock = processor_clock_of_this_thread()] { wait_for_signals(clock); }) {
  js_.on_long_callback(kLongCallback, [this](const LongCallback& stuck) { answer(stuck); });
}

void SignalRelay::wait_for_signals(clockid_t scripts_clock) {
  std::optional<steady_clock::time_point> deadline;
  // The script's processor time when the wait for an answer began, and when it was last extended.
  std::chrono::nanoseconds used_at_signal{};
  std::chrono::nanoseconds used_at_extension{};
  while (!stopping_) {
    const auto patience = deadline ? *deadline - steady_clock::now() : std::chrono::hours(24);
    siginfo_t info{};
    const int signal = take_signal(std::max(patience, steady_clock::duration::zero()), info);
    const bool is_wake_up = info.si_code == SI_QUEUE && info.si_ptr == this;
    if (signal > 0 && !is_wake_up) {
      const std::lock_guard lock(mutex_);
      if (arrivals_.empty() || !deadline) {
        deadline = steady_clock::now() + kPatience;
        used_at_signal = used_at_extension = time_on(scripts_clock);
      }
      arrivals_.push_back({signal, has_default_action(signal)});
      js_.post([this] { answer(); });
    } else if (deadline && steady_clock::now() >= *deadline) {
      // On a busy machine, a callback that is running may not have had the time to be answered for.
      const auto used = time_on(scripts_clock);
      const bool is_running = used - std::exchange(used_at_extension, used) > kSignOfLife;
      if (is_running && used - used_at_signal < kEnoughToAnswer) {
        deadline = steady_clock::now() + kPatience;
      } else {
        deadline.reset();
        give_up_on_answer();
      }
    }
  }
}

void SignalRelay::stop_waiting() {
  if (!waiter_.joinable()) return;
  stopping_ = true;
  pthread_sigqueue(waiter_.native_handle(), SIGUSR1, {.sival_ptr = this});
  waiter_.join();
}

std::deque<SignalRelay::Arrival> SignalRelay::take_arrivals() {
  const std::lock_guard lock(mutex_);
  return std::exchange(arrivals_, {});
}

void SignalRelay::answer(const std::optional<LongCallback>& stuck) {
  for (const Arrival arrival : take_arrivals()) {
    handler_(arrival.signal, arrival.signal != SIGUSR1 && has_default_action(arrival.signal), stuck);
    release(arrival.signal);
  }
}

// Only a fatal signal has any use for haste. The others stay queued, since their listeners could not run yet either.
void SignalRelay::give_up_on_answer() {
  const std::lock_guard lock(mutex_);
  if (arrivals_.empty()) return;
  print_if_writable(
      "tickloop: the script is stuck in one callback, in a call that cannot be interrupted for a report\n");
  for (const Arrival arrival : arrivals_) {
    if (arrival.signal == SIGUSR1 || !has_default_action(arrival.signal)) continue;
    close_traces_before(arrival.signal);
    release(arrival.signal);
  }
}

void SignalRelay::close_traces_before(int signal) {
  // The files may be what is blocked, so the same signal once more ends the process at once.
  const sigset_t only = set_of({signal});
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  try {
    js_.close_traces();
  } catch (const std::system_error& error) {
    print_if_writable(std::string("tickloop: ") + error.what() + '\n');
  }
}

void SignalRelay::finish() {
  stop_waiting();
  siginfo_t info{};
  for (int signal = take_signal({}, info); signal > 0; signal = take_signal({}, info)) {
    arrivals_.push_back({signal, true});
  }
  std::erase_if(arrivals_, [](Arrival arrival) { return !arrival.had_default_action; });
  answer();
  std::signal(SIGUSR1, SIG_IGN);
  pthread_sigmask(SIG_UNBLOCK, &kRelayed, nullptr);
}

}  // namespace tickloop::cli
