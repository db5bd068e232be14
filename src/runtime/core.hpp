#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "bindings/console.hpp"
#include "bindings/dispatcher.hpp"
#include "bindings/ending.hpp"
#include "bindings/modules.hpp"
#include "diagnostics/recorder.hpp"
#include "engine/context.hpp"
#include "host/host.hpp"
#include "io/handles.hpp"
#include "io/signals.hpp"
#include "loop/loop.hpp"
#include "runtime/driver.hpp"
#include "runtime/limiter.hpp"
#include "tickloop/options.hpp"

namespace tickloop::runtime {

/// What a Runtime owns, and its life cycle from the first line of script to the exit status.
/// Each call that can run script shares ownership of it, so that a callback may destroy the Runtime.
class Core final : public host::Gate, public std::enable_shared_from_this<Core> {
 public:
  using ScriptWork = std::function<void(engine::Context&, bindings::Dispatcher&)>;

  explicit Core(Options options);
  ~Core();

  /// The Runtime is being destroyed: no more script runs, and no handler is called.
  void abandon() noexcept;
  void set_error_handler(std::function<void(const Error&)> handler) { on_error_ = std::move(handler); }

  /// Gives the script more to do, inside a Scope. Throws UsageError if it has ended for good.
  void run_main(const ScriptWork& work);
  void call_script(const std::function<void()>& work) override;
  void run_until(const std::function<bool()>& done) override;
  int run();
  void poll(std::optional<loop::Duration> budget);
  void advance(loop::Duration duration);
  /// From any thread.
  void stop();
  [[nodiscard]] bool alive() const;

  /// Ends the script for good. Only the first call counts.
  void end(bindings::Outcome outcome);
  [[nodiscard]] const std::optional<bindings::Outcome>& outcome() const { return outcome_; }

  std::vector<PendingWork> pending();
  /// Throws UsageError inside a callback.
  void check_not_reentered(const char* name) const;

  diagnostics::Recorder& recorder() { return recorder_; }
  Limiter& limiter() { return limiter_; }
  bindings::Console& console() { return console_; }
  bindings::Modules& modules() { return modules_; }
  loop::Loop& loop() { return loop_; }
  Driver& driver() { return driver_; }
  host::Host& host() { return host_; }

 private:
  template <class Work>
  std::optional<int> enter(Work work);
  void before_returning_to_host();
  void report(const Error& error);
  engine::Value make_binding(std::string_view name);
  engine::Value call_lifecycle(std::string_view step);
  void revive();
  [[nodiscard]] bool has_new_work() const;
  void wait_and_turn(bool may_go_on);
  void finish(ExitReason reason);
  void release_resources();

  // The context comes after the memory that script shares, and before everything that roots a value in it.
  Options options_;
  loop::Loop loop_;
  diagnostics::Recorder recorder_{loop_.clock(), loop_.ledger(), options_.trace_file, options_.timeline_file};
  bindings::Console console_;
  bindings::Modules modules_{options_.import_roots, options_.transform_cache};
  engine::Context context_{options_.collector_signal};
  bindings::Dispatcher dispatcher_{context_};
  Driver driver_{loop_, dispatcher_};
  io::Handles handles_{loop_, driver_.poller()};
  io::Signals signals_{loop_, driver_.poller()};
  host::Host host_{*this, context_, dispatcher_, loop_, driver_.mailbox()};
  Limiter limiter_{options_, context_, loop_.channel(),
                   driver_,  modules_, [this](bindings::Outcome outcome) { end(std::move(outcome)); }};

  std::function<void(const Error&)> on_error_;
  std::optional<bindings::Outcome> outcome_;
  bool outcome_is_reported_ = false;
  bool is_abandoned_ = false;
  bool has_started_ = false;
  /// How many of the host's calls into this runtime are on the stack.
  int depth_ = 0;
};

}  // namespace tickloop::runtime
