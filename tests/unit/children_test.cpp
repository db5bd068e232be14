// A script's child processes, in a host that has children and signal handling of its own.

#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <thread>

#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

Options with_child_processes() {
  Options options = on_clock(Clock::simulated);
  options.child_processes = true;
  return options;
}

/// A zombie still counts as there.
bool process_goes_away(pid_t pid) {
  for (int tries = 0; tries < 3000 && std::filesystem::exists("/proc/" + std::to_string(pid)); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return !std::filesystem::exists("/proc/" + std::to_string(pid));
}

TEST(Children, TheHostsOwnChildIsLeftForTheHostToReap) {
  std::string name = "true";
  std::array<char*, 2> arguments{name.data(), nullptr};
  pid_t own = 0;
  ASSERT_EQ(posix_spawnp(&own, name.c_str(), nullptr, nullptr, arguments.data(), environ), 0);
  siginfo_t ended{};
  ASSERT_EQ(TEMP_FAILURE_RETRY(waitid(P_PID, own, &ended, WEXITED | WNOWAIT)), 0);

  TestRuntime js(with_child_processes());
  js.script(R"(
    const { spawn, spawnSync } = require("node:child_process");
    console.log(spawnSync("sh", ["-c", "exit 2"]).status);
    spawn("sh", ["-c", "exit 3"]).on("close", (status) => console.log(status));)");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), testing::ElementsAre("2", "3"));
  EXPECT_EQ(waitpid(own, nullptr, WNOHANG), own);

  struct sigaction action{};
  sigaction(SIGCHLD, nullptr, &action);
  EXPECT_EQ(action.sa_handler, SIG_DFL);
}

TEST(Children, OneThatOutlivesItsRuntimeRunsOnAndLeavesNoZombie) {
  pid_t sleeper = 0;
  pid_t reader = 0;
  {
    TestRuntime js(with_child_processes());
    js.script(R"(
      const { spawn } = require("node:child_process");
      console.log(spawn("sleep", ["60"]).pid);
      console.log(spawn("cat").pid);)");
    const auto pids = js.trace();
    sleeper = std::stoi(pids.at(0));
    reader = std::stoi(pids.at(1));
  }
  EXPECT_TRUE(process_goes_away(reader)) << "its input has ended";
  EXPECT_EQ(kill(sleeper, SIGKILL), 0);
  EXPECT_TRUE(process_goes_away(sleeper));
}

TEST(Children, StoppingTheRuntimeEndsABlockingCallAndItsChild) {
  TestRuntime js(with_child_processes());
  js.script(R"(
    const { spawnSync } = require("node:child_process");
    setTimeout(() => {
      console.log("starting");
      spawnSync("sleep", ["600"]);
      console.log("went on");
    }, 1);)");
  std::jthread stopper;
  std::vector<std::string> lines;
  js.on_console([&](LogLevel, std::string_view line) {
    lines.emplace_back(line);
    stopper = std::jthread([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      js.stop();
    });
  });
  js.run();
  EXPECT_THAT(lines, testing::ElementsAre("starting"));
}

}  // namespace
}  // namespace tickloop::test
