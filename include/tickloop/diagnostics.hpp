#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tickloop {

/// A place in a source file as its author wrote it. Lines and columns count from 1.
struct Site {
  std::string file;
  int line = 0;
  int column = 0;
  /// The line without its indentation, or the part around the column if it is very long.
  std::string source;
};

/// Lines that are on a stack together, innermost first. None is null.
using CallSites = std::vector<std::shared_ptr<const Site>>;

/// A timer, an immediate, an open handle, a caught signal or a host's keep-alive. A copy that holds nothing of the
/// runtime's. A site that is not known is null. Work from one place shares its Site.
struct PendingWork {
  /// Later releases may add more.
  enum class Kind {
    timeout,
    interval,
    immediate,
    socket,
    server,
    standard_input,
    keep_alive,
    signal,
    request,
    child_process,
    watcher,
    message_port
  };

  Kind kind = Kind::timeout;
  /// A keep-alive's label, a socket's address, a request's method and URL, a signal's name, or "AbortSignal.timeout".
  std::string label;
  bool has_ref = true;
  /// Mostly `has_ref`. But a paused socket holds nothing, one that is writing does, and so does an unref'd timer in the
  /// app profile.
  bool holds_loop = true;
  /// The runtime armed it and the script is not waiting for it, as for a timeout signal that has no listener.
  bool background = false;

  /// Empty except for timeouts and intervals. An overdue timer is due in zero.
  std::optional<std::chrono::nanoseconds> delay;
  std::optional<std::chrono::nanoseconds> due_in;
  std::uint64_t fired = 0;

  /// The nearest line outside node_modules when it was made.
  std::shared_ptr<const Site> site;
  /// No such line was on the stack, and `site` is the one that began the chain of callbacks.
  bool site_is_origin = false;
  /// The package that made it, and the line there. Empty if the user's own code did.
  std::string package;
  std::shared_ptr<const Site> package_site;
  /// Where it was last unref'd.
  std::shared_ptr<const Site> unref_site;
  /// Up to three lines of the user's own that led to `site`. They tell a helper's callers apart.
  CallSites callers;
  /// `site`, a caller or `unref_site` has the comment `// tickloop: background`, so no --fail-on- flag counts it.
  bool exempt = false;
  /// For an HTTP request: its response has come, and nothing has begun to read the body.
  bool body_is_unread = false;

  /// Whether it is a timeout, an interval or an immediate.
  [[nodiscard]] bool is_timer() const {
    return kind == Kind::timeout || kind == Kind::interval || kind == Kind::immediate;
  }
};

/// One call of an async function of the user's own, or a module's top level, that is suspended at an `await`.
struct WaitingFunction {
  /// Empty for a nameless function and for a top level.
  std::string name;
  bool is_top_level = false;
  /// The `await`. Never null.
  std::shared_ptr<const Site> site;
  /// How long it has been there, on the script's clock.
  std::chrono::nanoseconds waited{};
  /// The function that waits for this one, if that is known, as an index further on in the same list.
  std::optional<std::size_t> awaited_by;
  /// It is at a line with the comment `// tickloop: background`, or waits only for work that is exempt.
  bool exempt = false;
};

/// A callback that has not returned to the loop, seen from inside.
struct LongCallback {
  /// The processor time that it has used, with the ticks and promise jobs that follow it.
  std::chrono::nanoseconds ran_for{};
  /// The line that is running, then up to three of the user's own that led there. Empty if none was seen.
  CallSites stack;
};

/// One way in which a run under Options::schedule differed from the plain one.
struct Disturbance {
  /// Later releases may add more.
  enum class Kind {
    stall,  ///< The process was not scheduled for a while.
    delay,  ///< One source was slow.
    split,  ///< One read arrived as two.
    join,   ///< Data waited, and arrived as one read with what followed it.
  };

  Kind kind = Kind::stall;
  /// When it began, since the start of the run.
  std::chrono::nanoseconds time{};
  /// Zero for one that lasted only some turns of the loop.
  std::chrono::nanoseconds length{};
  /// What happened, in words that lead up to the line.
  std::string what;
  /// The line that made the timer, handle or request, then up to three that led there. It may be empty.
  CallSites stack;

  /// `what` and the line, as one sentence. A file beneath `folder` is named relative to it.
  [[nodiscard]] std::string text(const std::filesystem::path& folder = {}) const;
};

struct ExplainOptions {
  /// Whether to use a terminal's escape sequences.
  bool colour = false;
  /// Files beneath this folder are named relative to it.
  std::filesystem::path folder;
};

/// What there is to say about a script at one moment. Runtime::explanation() makes one. Later releases may add more.
struct Explanation {
  std::vector<PendingWork> pending;
  std::vector<WaitingFunction> waiting;
  /// Set if process.exit() or Script.exit() ended the script: the line that called it, then up to three that led there.
  std::optional<CallSites> exit;
  /// For the host to fill in, from Runtime::on_long_callback().
  std::optional<LongCallback> stuck;
  /// Those of Options::schedule that have happened, in order.
  std::vector<Disturbance> disturbances;

  /// The report that `tickloop --explain` prints.
  [[nodiscard]] std::string text(const ExplainOptions& options = {}) const;
  /// The document that `tickloop --explain-json` writes.
  [[nodiscard]] std::string json() const;
};

/// The same two reports, of pending work alone: what holds the loop, then what does not, grouped by site.
std::string explain(std::span<const PendingWork> pending, const ExplainOptions& options = {});
std::string explain_json(std::span<const PendingWork> pending);

}  // namespace tickloop
