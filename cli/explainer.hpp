#pragma once

#include <optional>
#include <set>
#include <tickloop/runtime.hpp>

#include "command_line.hpp"
#include "signal_relay.hpp"

namespace tickloop::cli {

/// Carries out --explain, --explain-json, the --fail-on- flags, --trace, --timeline and --cpu-prof.
class Explainer {
 public:
  /// Call this before making the runtime.
  static void prepare(const Command& command);

  Explainer(Runtime& js, const Command& command);

  /// Reports on a script that has ended with `status`, and returns the status for the process.
  /// Throws std::system_error if a file could not be written.
  int finish(int status);

 private:
  void on_signal(int signal, bool is_fatal, const std::optional<LongCallback>& stuck);
  [[nodiscard]] bool needs_explaining(const Explanation& facts, ExitReason reason, int status) const;
  [[nodiscard]] bool fails_on_dropped(const Explanation& facts) const;
  [[nodiscard]] bool fails_on_waiting(const Explanation& facts) const;
  void write_json(const Explanation& facts) const;

  Runtime& js_;
  const Command& command_;
  /// The sites in the last report, if a signal brought that about and the script had a listener for it.
  std::set<const Site*> listed_for_listener_;
  std::optional<SignalRelay> relay_;
};

/// Throws std::invalid_argument unless `text` names a file that can be written and is not a script.
std::filesystem::path parse_output_file(const std::string& text);

}  // namespace tickloop::cli
