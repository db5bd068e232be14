#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <tickloop/options.hpp>

namespace tickloop::cli {

enum class Input { file, eval, print, standard_input };

struct Command {
  Options options;
  Input input = Input::file;
  /// A path or source text, according to `input`.
  std::string script;

  bool explain = false;
  bool fail_on_dropped = false;
  bool fail_on_waiting = false;
  std::filesystem::path explain_json;
  bool cpu_prof = false;
  std::string cpu_prof_dir;
  std::string cpu_prof_name;

  /// `options.explore` has the number of runs.
  bool explores = false;
  /// The options as they were given. A script may see fewer, in `options.exec_argv`.
  std::vector<std::string> own_words;

  /// With --test, the files to run follow the command's path in `options.argv`. `options.tests` has the other flags.
  bool test = false;
  bool is_test_worker = false;
  bool watch = false;
  /// Zero means as many files at once as there are processors.
  std::uint64_t test_concurrency = 0;
  /// --test-timeout, if it was given.
  std::optional<std::chrono::milliseconds> test_timeout;
};

/// what() is one line that names the cause.
class CommandLineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Returns nothing if the command line asked for help or the version, which it has then printed.
std::optional<Command> parse_command_line(int argc, char** argv);

}  // namespace tickloop::cli
