// The work is done by js/tickloop/test-command/, in a runtime that none of the flags for scripts applies to.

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
  const std::string flags = fmt::format("{{ concurrency: {}, watches: {}, hasSchedule: {} }}", command.test_concurrency,
                                        command.watch, !given.schedule.empty());
  // Only a source of this name can import the parts in that folder.
  constexpr auto kName = "tickloop:test-command";
  js.add_source(kName, fmt::format(R"(import command from "{}/main"; command.run({});)", kName, flags));
  js.load(kName);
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
