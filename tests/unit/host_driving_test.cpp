// A host that owns the loop, and a runtime's life from birth to destruction.

#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "open_descriptors.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Driving, ManualTimeMovesOnlyByAdvance) {
  TestRuntime js(on_clock(Clock::manual));
  js.script("const start = Date.now(); setTimeout(() => console.log(Date.now() - start), 16)");
  EXPECT_EQ(js.next_deadline(), js.now() + 16ms);
  js.advance(15ms);
  js.poll();
  EXPECT_THAT(js.trace(), IsEmpty());
  EXPECT_TRUE(js.alive());
  js.advance(1ms);
  EXPECT_TRUE(js.fd_is_readable());
  js.poll();
  EXPECT_THAT(js.trace(), ElementsAre("16"));
  EXPECT_FALSE(js.alive());
  EXPECT_EQ(js.next_deadline(), std::nullopt);
  EXPECT_THROW(js.advance(-1ms), UsageError);
}

TEST(Driving, ASpentBudgetResumesInTheSameOrder) {
  TestRuntime js(on_clock(Clock::manual));
  js.script("for (const n of [1, 2]) { setTimeout(console.log, n, `t${n}`); setImmediate(console.log, `i${n}`); }");
  js.advance(2ms);
  for (const char* expected : {"t1", "t2", "i1", "i2"}) {
    EXPECT_TRUE(js.fd_is_readable());
    js.poll(0ms);
    EXPECT_THAT(js.trace(), ElementsAre(expected));
  }
}

TEST(Driving, TheDescriptorAloneDrivesTimersImmediatesAndPosts) {
  TestRuntime js(on_clock(Clock::real));
  js.script("setTimeout(() => setImmediate(console.log, 'late'), 30)");
  int wake_ups = 0;
  for (; js.alive(); ++wake_ups) {
    ASSERT_TRUE(js.fd_is_readable(10s));
    js.poll();
  }
  EXPECT_THAT(js.trace(), ElementsAre("late"));
  EXPECT_LT(wake_ups, 50);

  bool ran = false;
  const std::jthread poster([&] { js.post([&] { ran = true; }); });
  while (!ran) {
    ASSERT_TRUE(js.fd_is_readable(10s));
    js.poll();
  }
}

TEST(Driving, ATimerArmedByAHostCallWakesTheDescriptor) {
  TestRuntime js(on_clock(Clock::real));
  const Exports plugin = js.script("exports.arm = () => setTimeout(console.log, 5, 'fired')");
  std::ignore = js.fd();
  plugin.call<void>("arm");
  while (js.alive()) {
    ASSERT_TRUE(js.fd_is_readable(10s));
    js.poll();
  }
  EXPECT_THAT(js.trace(), ElementsAre("fired"));
}

TEST(Driving, APostedFunctionThatThrowsLosesNothing) {
  TestRuntime js;
  js.script("setTimeout(console.log, 1, 'still here')");
  js.post([] { throw std::domain_error("the host's own"); });
  EXPECT_THROW(js.run(), std::domain_error);
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("still here"));
}

TEST(Driving, ReenteringTheLoopIsAnError) {
  TestRuntime js;
  js.module("host:x").def("run", [&] { js.run(); }).def("poll", [&] { js.poll(); });
  js.script("for (const f of Object.values(require('host:x'))) try { f(); } catch (e) { console.log(e.message); }");
  EXPECT_THAT(js.trace(), ElementsAre(HasSubstr("run() was called from inside"), HasSubstr("poll() was called from")));
}

TEST(Lifetime, AnyCallbackMayDestroyItsRuntime) {
  for (const char* source : {"require('host:x').destroy()", "require('host:x').post()", "console.log()", "throw 1"}) {
    auto js = std::make_unique<Runtime>(on_clock(Clock::simulated));
    int destructions = 0;
    const auto destroy = [&] {
      ++destructions;
      js.reset();
    };
    js->module("host:x").def("destroy", destroy).def("post", [&] { js->post(destroy); });
    js->on_console([&](LogLevel, std::string_view) { destroy(); });
    js->on_error([&](const Error&) { destroy(); });
    js->eval(std::string("setInterval(() => {") + source + "}, 1)", {.detect_commonjs = true});
    js->run();
    EXPECT_EQ(destructions, 1) << source;
  }
}

TEST(Lifetime, RuntimesOnOneThreadShareNothing) {
  TestRuntime outer;
  TestRuntime inner;
  outer.module("host:x").def("runInner", [&] { inner.run(); });
  inner.script("setTimeout(() => console.log(typeof mine), 5)");
  outer.script(
      "globalThis.mine = 1; queueMicrotask(() => console.log('job'));"
      "require('host:x').runInner(); console.log('back')");
  EXPECT_THAT(inner.trace(), ElementsAre("undefined"));
  EXPECT_THAT(outer.trace(), ElementsAre("back", "job"));
}

TEST(Lifetime, FinalizersRunOnlyInTheirOwnRuntimesLoop) {
  Options options = on_clock(Clock::real);
  options.expose_gc = true;
  TestRuntime js(options);
  TestRuntime neighbour(options);
  js.script(
      "globalThis.registry = new FinalizationRegistry(() => { throw new Error('cleanup'); });"
      "for (let n = 0; n < 100; n++) registry.register({}, n);");
  js.script("gc()");
  for (int round = 0; round < 1000 && !js.alive(); ++round) {
    neighbour.fd_is_readable(10ms);
    neighbour.poll();
  }
  EXPECT_THAT(js.errors(), IsEmpty());
  js.poll();
  EXPECT_EQ(js.errors().at(0).message(), "cleanup");
  EXPECT_THAT(neighbour.errors(), IsEmpty());
}

TEST(Lifetime, ADroppedFunctionCanBeCollected) {
  Options options = on_clock(Clock::simulated);
  options.expose_gc = true;
  TestRuntime js(options);
  std::vector<Function> kept;
  js.module("host:x").def("keep", [&](const Function& function) { kept.push_back(function); });
  js.script(
      "globalThis.refs = Array.from({ length: 100 }, () => new WeakRef(() => {}));"
      "for (const ref of refs) require('host:x').keep(ref.deref());");
  const auto survivors = [&] {
    return js.script("gc(); exports.n = refs.filter((r) => r.deref()).length").get<int>("n");
  };
  EXPECT_EQ(survivors(), 100);
  kept.clear();
  EXPECT_LT(survivors(), 50);
}

void live_holding(long megabytes) {
  TestRuntime js;
  js.module("host:x").def("call", [](const Function& callback) { callback(); });
  js.script("globalThis.held = new Uint8Array(" + std::to_string(megabytes) + " << 20).fill(1)");
  js.script("setTimeout(require('host:x').call, 1, () => {})");
  js.run();
}

TEST(Lifetime, ManyLivesLeaveNoDescriptorOrThreadBehind) {
  const auto count = [](const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); };
  live_holding(0);
  const auto descriptors = test::open_descriptors();
  const auto threads = count("/proc/self/task");
  for (int life = 0; life < 30; ++life) {
    live_holding(0);
  }
  EXPECT_LE(test::open_descriptors_settling_to(descriptors), descriptors);
  EXPECT_LT(count("/proc/self/task"), threads + 20);  // The engine's helper threads come and go.
}

// The engine's caches and garbage move resident memory by tens of megabytes, so each life is made far heavier than that
// in sum. A sanitizer holds on to freed memory, and finds small leaks by itself. bench/embedding.cpp measures the rest.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST(Lifetime, ManyLivesGiveTheirMemoryBack) {
  constexpr int kLives = 64;
  constexpr long kMegabytesEach = 16;
  const auto resident_megabytes = [] {
    long total_pages = 0;
    long resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * getpagesize() / 1024 / 1024;
  };
  const long before = resident_megabytes();
  for (int life = 0; life < kLives; ++life) {
    live_holding(kMegabytesEach);
  }
  EXPECT_LT(resident_megabytes() - before, kLives * kMegabytesEach / 2);
}
#endif

TEST(Process, OnlyTheEnginesThreeSignalsGetHandlers) {
  const auto handled = [] {
    std::vector<int> signals;
    for (int signal = 1; signal <= SIGRTMAX; ++signal) {
      struct sigaction action{};
      const bool is_the_engines = signal == SIGSEGV || signal == SIGBUS || signal == SIGRTMIN + 6;
      if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_DFL && !is_the_engines) {
        signals.push_back(signal);
      }
    }
    return signals;
  };
  const auto run_in_new_process = [&] {
    const std::vector<int> before = handled();
    TestRuntime js;
    js.script("process.on('exit', () => {}); setTimeout(console.log, 1)");
    js.run();
    std::_Exit(handled() == before ? 0 : 1);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_in_new_process(), testing::ExitedWithCode(0), "");
}

TEST(Process, TheFirstRuntimeChoosesTheCollectorsSignal) {
  const auto run_in_new_process = [] {
    const TestRuntime js({.collector_signal = SIGUSR2});
    std::_Exit(std::signal(SIGUSR2, SIG_DFL) != SIG_DFL && std::signal(SIGRTMIN + 6, SIG_DFL) == SIG_DFL ? 0 : 1);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_in_new_process(), testing::ExitedWithCode(0), "");
  const TestRuntime first;
  EXPECT_THROW(Runtime({.collector_signal = SIGUSR2}), std::invalid_argument);
}

TEST(Process, ScriptsSeeOnlyTheEnvironmentThatTheyAreGiven) {
  TestRuntime js({.environment = {{"LEVEL", "3"}}, .transform_cache = false});
  js.script("console.log(JSON.stringify(process.env))");
  EXPECT_THAT(js.trace(), ElementsAre(R"({"LEVEL":"3"})"));
}

TEST(Output, AHandlerMayReplaceItself) {
  TestRuntime js;
  std::vector<std::string> seen;
  js.on_console([&, prefix = std::string(100, '>')](LogLevel, std::string_view line) {
    js.on_console([&](LogLevel, std::string_view later) { seen.emplace_back(later); });
    seen.push_back(prefix.substr(99).append(line));
  });
  js.script("console.log('a'); console.log('b')");
  EXPECT_THAT(seen, ElementsAre(">a", "b"));
}

TEST(Output, AHandlerThatDestroysItsRuntimeIsNotCalledAgain) {
  auto js = std::make_unique<TestRuntime>();
  int calls = 0;
  js->on_console([&](LogLevel, std::string_view) {
    ++calls;
    js.reset();
  });
  js->script(R"(setImmediate(() => process.stdout.write("a\nb\nc")))");
  js->run();
  EXPECT_EQ(calls, 1);
}

TEST(Output, ALineThatNeverEndsDoesNotPileUp) {
  TestRuntime js;
  js.script("for (let part = 0; part < 5; part++) process.stdout.write('x'.repeat(600_000))");
  EXPECT_THAT(js.trace(), ElementsAre(testing::SizeIs(1'200'000), testing::SizeIs(1'200'000)));
}

[[noreturn]] void log_to_a_closed_pipe() {
  std::signal(SIGPIPE, SIG_DFL);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) std::abort();
  close(ends[0]);
  dup2(ends[1], STDOUT_FILENO);
  Runtime js(on_clock(Clock::simulated));
  js.eval("setInterval(console.log, 1, 'line')", {.detect_commonjs = true});
  std::_Exit(js.run());
}

TEST(OutputDeathTest, AClosedPipeEndsTheScriptAndNotTheHost) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(log_to_a_closed_pipe(), testing::ExitedWithCode(1), "EPIPE");
}

TEST(Driving, WhatIsPostedAfterTheScriptRanOutOfWorkRunsNextTime) {
  TestRuntime js;
  const auto later = js.script("exports.later = (word) => setTimeout(console.log, 5, word)").get<Function>("later");
  js.run();
  later.post("posted call");
  EXPECT_TRUE(js.alive());
  js.run();
  EXPECT_THAT(js.trace(), ElementsAre("posted call"));

  bool has_run = false;
  js.post([&] { has_run = true; });
  js.poll();
  EXPECT_TRUE(has_run);

  js.run();
  EXPECT_FALSE(js.alive());
  const KeepAlive server = js.keep_alive("server");
  EXPECT_TRUE(js.alive());
}

TEST(Driving, RunFinishesAScriptThatWasPolledDry) {
  TestRuntime js;
  js.script("process.on('exit', console.log); setImmediate(() => (process.exitCode = 3))");
  while (js.alive()) {
    js.poll();
  }
  EXPECT_EQ(js.run(), 3);
  EXPECT_THAT(js.trace(), ElementsAre("3"));
}

TEST(Driving, AHostFunctionCanLoadAModuleAndUseItAtOnce) {
  TestRuntime js;
  js.add_source("level", "export const enemies = 7;");
  js.module("host:game").def("enemies", [&] { return js.load("level").get<int>("enemies"); });
  js.script("console.log(require('host:game').enemies())");
  EXPECT_THAT(js.trace(), ElementsAre("7"));
}

}  // namespace
}  // namespace tickloop::test
