#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "bindings/services.hpp"
#include "boundary/dispatcher.hpp"
#include "boundary/outcome.hpp"
#include "diagnostics/recorder.hpp"
#include "engine/context.hpp"
#include "files/descriptors.hpp"
#include "files/grants.hpp"
#include "files/working_directory.hpp"
#include "host/host.hpp"
#include "io/console.hpp"
#include "io/handles.hpp"
#include "io/requests.hpp"
#include "io/signals.hpp"
#include "loop/loop.hpp"
#include "modules/sources.hpp"
#include "runtime/driver.hpp"
#include "runtime/limiter.hpp"
#include "runtime/meter.hpp"
#include "runtime/profiler.hpp"
#include "runtime/real_speed_warning.hpp"
#include "runtime/scheduled_run.hpp"
#include "tickloop/options.hpp"

namespace tickloop::runtime {

/// What a Runtime owns, and its life cycle from the first line of script to the exit status.
/// Each call that can run script shares ownership of it, so that a callback may destroy the Runtime.
class Core final : public host::LifeCycle, public std::enable_shared_from_this<Core> {
 public:
  using ScriptWork = std::function<void(engine::Context&, boundary::Dispatcher&)>;

  explicit Core(Options options);
  ~Core();

  /// The Runtime is being destroyed: no more script runs, and no handler is called.
  void abandon() noexcept;
  void set_error_handler(std::function<void(const Error&)> handler) { on_error_ = std::move(handler); }

  /// Gives the script more to do, inside a Scope. Throws UsageError if it has ended for good.
  void run_main(const ScriptWork& work);
  void call_script(const std::function<void()>& work) override;
  void run_until(const std::function<bool()>& done) override;
  [[nodiscard]] bool waits_for_advance() override;
  void check_heap() override { limiter_.check_heap(); }
  int run();
  void poll(std::optional<loop::Duration> budget);
  void advance(loop::Duration duration);
  /// From any thread.
  void stop();
  [[nodiscard]] bool alive() const;

  /// Ends the script for good. Only the first call counts.
  void end(boundary::Outcome outcome);
  [[nodiscard]] const std::optional<boundary::Outcome>& outcome() const { return outcome_; }

  std::vector<PendingWork> pending();
  Usage usage();
  /// From any thread.
  void close_traces();
  /// For the build: the TypeScript of every native binding.
  std::string declare_bindings();
  /// Throws UsageError inside a callback.
  void check_not_reentered(const char* name) const;

  diagnostics::Recorder& recorder() { return recorder_; }
  /// Null unless the options have a schedule.
  ScheduledRun* scheduled_run() { return scheduled_run_.get(); }
  /// For a script that is run again and again, whose children would pile up.
  void kill_children_at_end() { kills_children_ = true; }
  Limiter& limiter() { return limiter_; }
  io::Console& console() { return console_; }
  modules::Sources& modules() { return modules_; }
  loop::Loop& loop() { return loop_; }
  Driver& driver() { return driver_; }
  host::Host& host() { return host_; }

 private:
  template <class Work>
  std::optional<int> enter(Work work);
  void on_entering_from_host();
  void before_returning_to_host();
  void count_callbacks();
  void report(const Error& error);
  engine::Value call_lifecycle(std::string_view step);
  void revive();
  [[nodiscard]] bool has_new_work() const;
  void wait_and_turn(bool may_go_on);
  void finish(ExitReason reason);
  void release_resources();
  [[nodiscard]] bool has_timers();

  // The context comes after the memory that script shares, and before everything that roots a value in it.
  Options options_;
  loop::Loop loop_;
  diagnostics::Recorder recorder_{loop_.clock(), loop_.ledger(), options_.trace_file, options_.timeline_file};
  io::Console console_;
  files::WorkingDirectory working_directory_;
  files::Descriptors descriptors_{options_};
  modules::Sources modules_{options_};
  /// A limit on the heap must not count what an earlier script left, and a profiler stays with its group.
  engine::Context context_{options_.collector_signal, options_.max_heap || !options_.cpu_profile_file.empty()
                                                          ? engine::Context::Group::fresh
                                                          : engine::Context::Group::passed_on};
  boundary::Dispatcher dispatcher_{context_};
  Driver driver_{loop_, dispatcher_};
  std::unique_ptr<ScheduledRun> scheduled_run_ =
      options_.schedule.empty() ? nullptr : std::make_unique<ScheduledRun>(options_, loop_, recorder_, driver_);
  io::Handles handles_{loop_, driver_.poller()};
  io::Requests requests_{loop_, driver_.poller(), driver_.mailbox()};
  io::Signals signals_{loop_, driver_.poller()};
  host::Host host_{*this, context_, dispatcher_, loop_, driver_.mailbox()};
  Limiter limiter_{options_, context_, loop_.channel(),
                   driver_,  modules_, [this](boundary::Outcome outcome) { end(std::move(outcome)); }};
  RealSpeedWarning real_speed_warning_{options_, loop_.ledger(), recorder_, console_};
  bindings::Services services_{.options = options_,
                               .loop = loop_,
                               .worker = driver_,
                               .console = console_,
                               .handles = handles_,
                               .mailbox = *driver_.mailbox(),
                               .requests = requests_,
                               .signals = signals_,
                               .working_directory = working_directory_,
                               .descriptors = descriptors_,
                               .grants = std::make_shared<files::Grants>(options_),
                               .sources = modules_,
                               .recorder = recorder_,
                               .end = [this](boundary::Outcome outcome) { end(std::move(outcome)); },
                               .stop_requested = [this] { return driver_.stop_requested(); }};

  std::optional<Meter> meter_;
  std::optional<Profiler> profiler_;
  std::uint64_t callbacks_ = 0;

  std::function<void(const Error&)> on_error_;
  std::optional<boundary::Outcome> outcome_;
  bool outcome_is_reported_ = false;
  /// Whether script's side has anything to undo. It has not if a call woke a finished script and scheduled nothing.
  bool needs_reviving_ = false;
  bool is_abandoned_ = false;
  bool has_started_ = false;
  bool kills_children_ = false;
  /// How many of the host's calls into this runtime are on the stack.
  int depth_ = 0;
};

}  // namespace tickloop::runtime
