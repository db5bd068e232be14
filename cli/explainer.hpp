#pragma once

#include <optional>
#include <string_view>
#include <tickloop/runtime.hpp>
#include <vector>

#include "command_line.hpp"
#include "signal_relay.hpp"

namespace tickloop::cli {

/// Carries out --explain, --explain-json, --fail-on-dropped, --trace and --timeline.
class Explainer {
 public:
  /// Call this before making the runtime.
  static void prepare(const Command& command);

  Explainer(Runtime& js, const Command& command);

  /// Reports on a script that has ended with `status`, and returns the status for the process.
  /// Throws std::system_error if a file could not be written.
  int finish(int status);

 private:
  void on_signal(int signal, bool is_fatal);
  void write_json(const std::vector<PendingWork>& pending) const;

  Runtime& js_;
  const Command& command_;
  std::optional<SignalRelay> relay_;
};

/// Throws std::invalid_argument unless `text` names a file that can be written and is not a script.
std::filesystem::path parse_output_file(const std::string& text);

}  // namespace tickloop::cli
