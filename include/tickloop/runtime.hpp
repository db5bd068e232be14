#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickloop/diagnostics.hpp"
#include "tickloop/error.hpp"
#include "tickloop/explore.hpp"
#include "tickloop/function.hpp"
#include "tickloop/keep_alive.hpp"
#include "tickloop/module.hpp"
#include "tickloop/options.hpp"
#include "tickloop/script_object.hpp"

namespace tickloop {

namespace runtime {
class Core;
class Explorer;
}  // namespace runtime

namespace detail {

/// std::function takes only what can be copied, so anything else is shared.
template <class Callable>
auto copyable(Callable callable) {
  if constexpr (std::is_copy_constructible_v<Callable>) {
    return callable;
  } else {
    return [shared = std::make_shared<Callable>(std::move(callable))](auto&&... args) -> decltype(auto) {
      return (*shared)(std::forward<decltype(args)>(args)...);
    };
  }
}

}  // namespace detail

/// Which console method wrote a line. process.stdout counts as `log`, and process.stderr as `error`.
enum class LogLevel { debug, log, info, warn, error };

/// Why a script ended.
enum class ExitReason {
  out_of_work,  ///< Nothing held the loop, under run().
  until,        ///< Options::until had passed.
  exit,         ///< It called process.exit() or Script.exit().
  error,        ///< An uncaught error, or a limit.
  stop,         ///< The host called stop().
};

struct EvalOptions {
  /// What stack traces call the source.
  std::string name = "[eval]";
  /// Runs a source that has no module syntax as CommonJS, with `require`.
  bool detect_commonjs = false;
  /// Runs the source as CommonJS and, when the script runs out of work or exits, logs its last expression's value.
  bool print_result = false;
};

struct LineOptions {
  /// What stack traces call the line.
  std::string name = "[console]";
  /// Gives a string that shows the value as a console would, in place of a copy, which not every value has.
  bool as_text = false;
};

/// What a runtime has used since it was made.
struct Usage {
  /// Of the runtime's thread, inside calls into the runtime, host functions included.
  /// Empty without Options::measure_processor_time.
  std::optional<std::chrono::nanoseconds> processor_time;
  /// Those that have finished, of every kind: a module's first run, a timer, an event, a call from the host.
  std::uint64_t callbacks = 0;
  /// The host's calls of script's functions, and script's calls of the host's.
  std::uint64_t calls_into_script = 0;
  std::uint64_t calls_into_host = 0;
  /// Objects, strings and buffers, with garbage that has not been collected yet. 0 once the script has ended for good.
  std::size_t heap_bytes = 0;
};

/// One script, with its own engine instance and event loop.
///
/// A runtime belongs to the thread that made it. Members that other threads may call say so; the rest throw UsageError
/// there. Script runs only inside load(), eval(), poll(), run() and calls into it, and its failures go to on_error().
///
/// A script that exits, fails or is stopped has ended for good: its timers are cancelled and its memory is freed. One
/// that merely ran out of work under run() can be given more.
class Runtime {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  /// Throws std::invalid_argument for options that contradict each other, and std::system_error for a file that they
  /// name and that cannot be created. Throws std::runtime_error if the installed engine is one that tickloop cannot
  /// run on, or the process's limits leave it too little.
  explicit Runtime(Options options = {});
  /// Ends the script without running any more of it. A callback may destroy its own runtime, and so may another thread
  /// once the runtime's own has finished with it.
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  /// Receives the script's output in place of stdout and stderr, with no trailing newline. A line that is written in
  /// parts arrives once it is whole, has passed 1 MiB, or the script has ended.
  void on_console(std::function<void(LogLevel, std::string_view line)> handler);
  /// Called just before the runtime writes to stdout or stderr, so that a host can erase a status line of its own.
  void before_output(std::function<void()> handler);
  /// Called exactly once if an uncaught error or a limit ends the script. Without one, the report goes to stderr.
  void on_error(std::function<void(const Error&)> handler);
  /// Called in the middle of a callback, each time that it has used another `period` of processor time. The handler
  /// must not throw or run script. It may call pending(), waiting(), explanation(), close_traces() and stop(), of which
  /// the first three need Options::record_sites there.
  /// Throws UsageError inside a callback, and std::invalid_argument unless `period` is more than zero.
  void on_long_callback(std::chrono::nanoseconds period, std::function<void(const LongCallback&)> handler);

  /// Makes a source in memory available to load() and to imports as `name`, such as "utils" or "plugins/main.ts". It
  /// hides a file of that name, and its relative imports find other such sources first.
  void add_source(const std::string& name, std::string source);

  /// The module that scripts import by this name, such as "host:game". It exists from its first export on.
  /// In the app profile, "scripting" adds to that module, and the exports of "Script" are also members of that object.
  Module module(std::string name);
  /// The TypeScript declarations of every host module as it stands, to be saved as a .d.ts file.
  [[nodiscard]] std::string declarations() const;
  /// Holds the loop for work of the host's. The label names that work in reports of what is pending.
  [[nodiscard]] KeepAlive keep_alive(const std::string& label);

  /// Runs a JavaScript or TypeScript file until it finishes or first waits. When a host function calls this, a module
  /// that has or imports a top-level await starts only after the current callback.
  Exports load(const std::filesystem::path& file);
  /// The same for a source in memory, which is an ES module and may be TypeScript.
  Exports eval(std::string_view source, const EvalOptions& options = {});
  /// Runs what a user has typed into a console, and gives the value of its last expression. The result is ready at once
  /// unless the line awaits. What the line declares, later lines see and may declare again. A syntax error, or whatever
  /// the line throws, comes out of Future::get() and does not end the script. Throws as Function::call() does.
  Future eval_line(std::string_view line, const LineOptions& options = {});

  /// Runs the loop, sleeping when idle, until nothing holds it or the script ends. Returns the exit status.
  /// An unref'd timer still fires while other work keeps the loop alive.
  int run();

  /// Runs one turn and never blocks. With a budget it returns after the callback during which that much real time ran
  /// out, and the next call goes on from there. A script does not end by running out of work here, as it does in run().
  void poll(std::optional<std::chrono::nanoseconds> budget = std::nullopt);
  /// Whether anything holds the loop.
  [[nodiscard]] bool alive() const;
  /// The earliest deadline of any timer, on the same time line as now().
  [[nodiscard]] std::optional<TimePoint> next_deadline() const;
  /// Readable whenever poll() has work, timers included. Only watch it: do not read or close it.
  [[nodiscard]] int fd() const;

  /// The time on this runtime's clock. Under Clock::real this is std::chrono::steady_clock::now().
  [[nodiscard]] TimePoint now() const;
  /// Moves Clock::manual forward. What comes due runs in the next poll().
  void advance(std::chrono::nanoseconds duration);

  /// Queues a function to run on the runtime's thread, in the next turn. Dropped if the script has ended. Any thread.
  /// What the function throws comes out of run() or poll(), which may be called again.
  template <std::invocable Callable>
  void post(Callable function) {
    post_function(detail::copyable(std::move(function)));
  }
  /// Ends the script, even in an endless loop, with status 0 and no `exit` event. Any thread.
  void stop();
  /// Holds back every callback after the current one, while time goes on. Posted functions still run. Any thread.
  void suspend();
  /// Each overdue timeout then runs once, and each interval once however many beats it missed. Any thread.
  void resume();

  /// The exit status, once the script has ended or run() has returned.
  [[nodiscard]] std::optional<int> exit_status() const;
  /// Set whenever exit_status() is.
  [[nodiscard]] std::optional<ExitReason> exit_reason() const;
  /// What the script passed to Script.exit(), as JSON.
  [[nodiscard]] std::optional<std::string> exit_result() const;

  /// Every armed timer, queued immediate, open handle, caught signal and keep-alive, oldest first; or, once the script
  /// has ended, those that it left. Without Options::record_sites there are no sites, `fired` is 0, and an ended script
  /// has none.
  [[nodiscard]] std::vector<PendingWork> pending() const;
  /// The user's async functions that are suspended at an `await`, each before the one that waits for it; or, once the
  /// script has ended, those that it left. Empty without Options::record_sites.
  [[nodiscard]] std::vector<WaitingFunction> waiting() const;
  /// Both lists, and the line that exited if one did, ready to print.
  [[nodiscard]] Explanation explanation() const;
  /// What has become of Options::schedule so far. Empty if there is none.
  [[nodiscard]] ScheduleReport schedule_report() const;
  /// Runs no script and walks no heap, so it is cheap enough for every frame.
  [[nodiscard]] Usage usage() const;
  /// Completes Options::trace_file, timeline_file and cpu_profile_file, which record nothing further. Throws
  /// std::system_error if one could not be written. The destructor does this too, but cannot report a failure. Any
  /// thread, though from another the profile may lack its last second.
  void close_traces();

 private:
  friend class runtime::Explorer;

  /// Throws UsageError on any thread but the runtime's.
  [[nodiscard]] runtime::Core& core() const;
  void post_function(std::function<void()> function);

  std::shared_ptr<runtime::Core> core_;
};

}  // namespace tickloop
