#pragma once

#include <atomic>
#include <csignal>
#include <ctime>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <tickloop/runtime.hpp>

namespace tickloop::cli {

/// Holds back SIGUSR1, SIGINT and SIGTERM until a handler has run between two callbacks, and then lets each take its
/// course: a script's listener if it has one, and otherwise the end of the process, except for SIGUSR1.
///
/// Catching them on the loop would not do, because Ctrl-C could then never end a script that is stuck in one callback.
/// So they are blocked, and a thread waits for them. The handler runs inside a callback that keeps the processor busy.
/// If even that is not possible, as in a blocked system call, the thread lets a signal go on without the handler.
class SignalRelay {
 public:
  /// `is_fatal` says that the process ends when the handler returns. `stuck` is set inside a callback.
  using Handler = std::function<void(int signal, bool is_fatal, const std::optional<LongCallback>& stuck)>;

  /// Call this before the process starts any thread, and so before making the runtime.
  static void block_signals();

  SignalRelay(Runtime& js, Handler handler);
  ~SignalRelay() { stop_waiting(); }

  /// Deals with the signals that came as the script was ending. Later ones are not held back.
  void finish();

 private:
  struct Arrival {
    int signal;
    /// Whether it had its default action then, and not a listener, which is gone once the script has ended.
    bool had_default_action;
  };

  void wait_for_signals(clockid_t scripts_clock);
  void stop_waiting();
  void answer(const std::optional<LongCallback>& stuck = std::nullopt);
  void give_up_on_answer();
  void close_traces_before(int signal);
  std::deque<Arrival> take_arrivals();

  Runtime& js_;
  Handler handler_;
  std::mutex mutex_;
  std::deque<Arrival> arrivals_;
  std::atomic<bool> stopping_ = false;
  std::thread waiter_;
};

}  // namespace tickloop::cli
