#pragma once

#include <uv.h>

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "io/descriptor.hpp"
#include "loop/time.hpp"

namespace tickloop::io {

/// Waits for descriptors and for one alarm, through a private libuv loop. libuv's callbacks must not run script: they
/// enqueue tasks on the event loop, which decides when those run. Nor does libuv decide liveness: the ledger does.
class Poller {
 public:
  /// Throws std::system_error if the process is out of descriptors.
  Poller();
  /// Every other handle on uv() must be closed or closing by now. It does not wait for work in the pool.
  ~Poller();
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;

  /// Calls `on_readable` during a poll whenever the descriptor is readable, for as long as the poller exists.
  void watch(int fd, std::function<void()> on_readable);

  /// Makes fd() readable at that moment, in place of the previous alarm. libuv's own timers count whole milliseconds,
  /// which would make every timer up to one late.
  void set_alarm(std::optional<loop::RealInstant> when);

  /// Runs the callbacks of whatever is ready.
  void poll() { uv_run(uv(), UV_RUN_NOWAIT); }
  /// Blocks until something is ready, and runs its callbacks.
  void wait() { uv_run(uv(), UV_RUN_ONCE); }

  /// Whether anything besides watch()ed descriptors is open, so that a poll could find work for script.
  [[nodiscard]] bool has_io() const { return uv_->active_handles > watches_.size() || uv_->active_reqs.count > 0; }

  /// Readable whenever poll() would find something.
  [[nodiscard]] int fd() const { return uv_backend_fd(uv_.get()); }
  uv_loop_t* uv() { return uv_.get(); }

 private:
  struct Watch {
    uv_poll_t handle;
    std::function<void()> on_readable;
  };

  Descriptor alarm_;
  std::optional<loop::RealInstant> alarm_time_;
  std::unique_ptr<uv_loop_t> uv_ = std::make_unique<uv_loop_t>();
  std::deque<Watch> watches_;
};

}  // namespace tickloop::io
