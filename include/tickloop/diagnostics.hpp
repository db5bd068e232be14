#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace tickloop {

/// A place in a source file as its author wrote it. Lines and columns count from 1.
struct Site {
  std::string file;
  int line = 0;
  int column = 0;
  /// The line without its indentation, or the part around the column if it is very long.
  std::string source;
};

/// A timer, an immediate, an open handle, a caught signal or a host's keep-alive. A copy that holds nothing of the
/// runtime's. A site that is not known is null. Work from one place shares its Site.
struct PendingWork {
  /// Later releases may add more.
  enum class Kind { timeout, interval, immediate, socket, server, standard_input, keep_alive, signal };

  Kind kind = Kind::timeout;
  /// A keep-alive's label, a socket's address, a signal's name, or "AbortSignal.timeout". Otherwise empty.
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
};

struct ExplainOptions {
  /// Whether to use a terminal's escape sequences.
  bool colour = false;
  /// Files beneath this folder are named relative to it.
  std::filesystem::path folder;
};

/// The report that `tickloop --explain` prints: what holds the loop, then what does not, grouped by site.
std::string explain(std::span<const PendingWork> pending, const ExplainOptions& options = {});

/// The document that `tickloop --explain-json` writes.
std::string explain_json(std::span<const PendingWork> pending);

}  // namespace tickloop
