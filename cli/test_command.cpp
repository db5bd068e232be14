// The work is done by js/tickloop/test-command.ts, in a runtime that none of the flags for scripts applies to.

#include "test_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tickloop/runtime.hpp>

namespace tickloop::cli {

void run_tests(const Command& command) {
  const Options& given = command.options;
  Runtime js({.interruptible = false,
              .argv = given.argv,
              .exec_argv = given.exec_argv,
              .environment = given.environment,
              .writable_folders = {"/"},
              .inherited_descriptors = true,
              .child_processes = true,
              .signals = true,
              .tests = given.tests});
  js.eval(fmt::format(R"(require("tickloop:test-command").run({{ concurrency: {}, watches: {} }}))",
                      command.test_concurrency, command.watch),
          {.detect_commonjs = true});
  std::exit(js.run());
}

std::vector<std::string> without_test_flags(const std::vector<std::string>& words) {
  constexpr std::array kSwitches = {"--test",  "--test-worker", "--test-only", "--test-force-exit",
                                    "--watch", "--fail-on-leak"};
  std::vector<std::string> kept;
  for (auto word = words.begin(); word < words.end(); ++word) {
    std::string flag = *word;
    std::ranges::replace(flag, '_', '-');
    if (std::ranges::count(kSwitches, flag) > 0) continue;
    if (!flag.starts_with("--test-")) {
      kept.push_back(*word);
    } else if (flag.find('=') == std::string::npos && ++word == words.end()) {
      break;
    }
  }
  return kept;
}

}  // namespace tickloop::cli
