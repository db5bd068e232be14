#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tickloop/testing.hpp"

// Qt defines this word as a macro, and Options has a field of that name.
#pragma push_macro("signals")
#undef signals

namespace tickloop {

/// The contract that scripts get. docs/profiles.md has the two side by side.
enum class Profile {
  node,  ///< Node's timers, ref and unref, and exit rules.
  app,   ///< For scripts that live inside a host application.
};

/// What moves time, for timers and for every way in which a script can read it.
enum class Clock {
  real,
  simulated,  ///< Jumps to the next deadline whenever the script would wait.
  manual,     ///< Moves only by Runtime::advance().
};

/// What a promise rejection that nothing handles does. These are Node's modes; `raise` is the one that it calls
/// "throw".
enum class UnhandledRejections { raise, strict, warn, warn_with_error_code, none };

/// Passing a limit gives the script a RangeError, and disturbs nothing already scheduled. Empty means the profile's
/// own.
struct Limits {
  /// Timeouts, intervals and immediates together. node: 16,777,216. app: 4,096.
  std::optional<std::size_t> active_timers;
  /// Extra arguments for a timer's callback. node: as many as the engine can pass. app: 1,024.
  std::optional<std::size_t> timer_arguments;
  /// Calls to next() that wait on one interval iterator, in the app profile: 1,024.
  std::optional<std::size_t> iterator_reads;
  /// Unread beats on one interval iterator, in the app profile: 1,048,576.
  std::optional<std::size_t> iterator_beats;
};

/// What the elements of .jsx and .tsx files become, where neither a pragma nor a tsconfig.json says.
struct JsxOptions {
  /// The function to call for each element, as the file would name it. Empty means "React.createElement".
  std::string factory;
  /// What `<>` stands for. Empty means "React.Fragment".
  std::string fragment;
  /// If set, files import those from the module of this name and "/jsx-runtime", as with tsc's "react-jsx".
  std::string import_source;
};

/// For explore(). A Runtime takes no notice of them.
struct ExploreOptions {
  /// At most this many, the undisturbed one included.
  std::uint64_t runs = 100;
  /// No disturbance is longer. At most a day.
  std::chrono::milliseconds max_delay{100};
  /// Called before each run with its token and its number. While a failure is shrunk, the number stays the same.
  std::function<void(std::uint64_t run, const std::string& token)> before_run;
};

/// Set the fields that you need by name. Later releases may add more.
struct Options {
  Profile profile = Profile::node;
  Limits limits;

  /// Ends the script if one callback, with the ticks and promise jobs that follow it, uses more processor time than
  /// this. Compiling is not counted, and nor is the first use of a built-in. Scripts then get no WebAssembly or
  /// SharedArrayBuffer, whose loops and waits cannot be interrupted.
  std::optional<std::chrono::nanoseconds> max_callback_time;
  /// Ends the script if it holds more bytes than this, buffers included and garbage not. That is checked after each
  /// callback and every few milliseconds within one, so an allocation succeeds before it ends the script.
  std::optional<std::size_t> max_heap;
  /// Whether Runtime::stop() can end a callback that never returns. Either limit above implies it.
  bool interruptible = true;
  /// The signal with which the engine's collector pauses threads. Empty means SIGRTMIN + 6. The process's first runtime
  /// fixes it for all.
  std::optional<int> collector_signal;

  Clock clock = Clock::real;
  /// The date at which a simulated or manual clock starts. Empty means the real date.
  std::optional<std::chrono::sys_time<std::chrono::milliseconds>> epoch;
  /// Makes Math.random() repeat.
  std::optional<std::uint64_t> random_seed;
  /// Runs what is due up to and including this long after the start, then ends the script normally.
  std::optional<std::chrono::nanoseconds> until;

  /// process.argv. Its first element is also process.execPath.
  std::vector<std::string> argv;
  /// process.execArgv: the options of the command line, which child_process.fork() passes on.
  std::vector<std::string> exec_argv;
  /// process.env. A script sees nothing of the host's environment unless it is copied here.
  std::map<std::string, std::string> environment;

  /// Scripts may import files only from beneath these folders. Empty means the folder of each file given to load().
  std::vector<std::filesystem::path> import_roots;
  /// Modules to run before the first load() or eval(), named as for require() and import() in the current folder. All
  /// of the first kind come first. The entry starts once the last of the second has finished its top-level awaits.
  std::vector<std::string> preload_requires;
  std::vector<std::string> preload_imports;
  /// Whether to keep transformed sources in the user's cache folder.
  bool transform_cache = true;

  /// Let scripts use node:fs on what lies in these folders. What is writable is also readable. Neither ".." nor a
  /// symbolic link leads out of them.
  std::vector<std::filesystem::path> readable_folders;
  std::vector<std::filesystem::path> writable_folders;
  /// Lets scripts use the process's descriptors that are not closed on exec, as well as those that they opened.
  bool inherited_descriptors = false;
  /// Lets scripts start programs, through node:child_process. A child can do all that the process can.
  bool child_processes = false;
  /// Lets scripts listen, connect and look up names. SIGPIPE is then ignored, unless it has a
  /// handler.
  bool network = false;
  /// Lets scripts read the process's standard input.
  bool standard_input = false;
  /// Lets scripts catch the process's signals, and send signals with process.kill().
  bool signals = false;
  /// Sets that field, for code in which Qt's macro hides its name.
  void grant_signals(bool granted = true) { signals = granted; }
  /// Lets scripts learn the machine's name and addresses, and the user's name and home, through node:os.
  bool system_identity = false;
  /// Called when a script assigns or deletes process.env.TZ. The time zone is the whole process's, so only a host can
  /// change it, with setenv() and tzset(). Empty means that TZ is an ordinary variable.
  std::function<void(const std::optional<std::string>& zone)> set_time_zone;

  UnhandledRejections unhandled_rejections = UnhandledRejections::raise;
  /// Whether process warnings are printed, and whether with their stacks.
  bool print_warnings = true;
  bool trace_warnings = false;
  /// Gives scripts a global gc().
  bool expose_gc = false;

  /// Records where each timer and handle is made, for Runtime::pending(). It costs a stack trace for each.
  bool record_sites = false;
  /// Where to write every callback in the Trace Event format, and a picture of the run in SVG. Empty means nowhere.
  /// Either implies `record_sites`. The files are whole after Runtime::close_traces().
  std::filesystem::path trace_file;
  std::filesystem::path timeline_file;
  /// Where to write samples of the script's stack, as the .cpuprofile that Chrome's DevTools open. Empty means nowhere.
  /// This file too is whole after Runtime::close_traces().
  std::filesystem::path cpu_profile_file;
  /// Fills in Usage::processor_time, for two system calls each time that the host enters the runtime.
  bool measure_processor_time = false;

  TestOptions tests;
  JsxOptions jsx;

  /// A token from explore() or `tickloop --explore`, whose disturbances the run then has. It sets the simulated clock,
  /// `epoch`, `random_seed` and `record_sites`. A run that could never end fails, and so does one that takes longer
  /// than `tests.timeout`.
  std::string schedule;
  ExploreOptions explore;
};

}  // namespace tickloop

#pragma pop_macro("signals")
