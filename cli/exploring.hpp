#pragma once

// What --explore needs both for a script and for a test file.

#include <cstdio>
#include <memory>
#include <string>
#include <tickloop/explore.hpp>
#include <vector>

#include "command_line.hpp"

namespace tickloop::cli {

/// Takes the place of the standard output and error, so that it gets what a run's child processes print too.
class Transcript {
 public:
  /// Throws std::system_error if no temporary file can be made.
  Transcript();

  /// Empties it, and points both streams at it.
  void begin() const;
  void append(std::string_view text) const;
  /// All of it, or the whole lines in its last `most` bytes.
  [[nodiscard]] std::string text(std::size_t most = std::string::npos) const;

 private:
  [[nodiscard]] int fd() const { return fileno(file_.get()); }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// The options of a command line without those that choose schedules. A script sees these, so that it is the same
/// under --explore and --schedule, and the children that it forks do neither.
std::vector<std::string> without_explore_flags(const std::vector<std::string>& words);

/// The command that replays a token. `operands` are the script and its arguments.
std::string replay_command(const Command& command, const std::string& token, const std::vector<std::string>& operands);

/// What was found and what it takes, in whole lines.
std::string describe_finding(const Finding& finding, std::uint64_t most_runs);
/// A line for each thing that limits what the result proves.
std::string describe_caveats(const Exploration& exploration);
/// The last line of a search that found nothing, without a line end.
std::string describe_clean_search(const Exploration& exploration);

}  // namespace tickloop::cli
