// Whatever a script does ends that script only.

#include <ctime>
#include <thread>

#include "engine/watchdog.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array kEndless = {
    "for (;;) try { for (;;); } catch { console.log('catch'); } finally { console.log('finally'); }",
    "(function again() { Promise.resolve().then(again); })()",
    "(function again() { process.nextTick(again); })()",
    "(async () => { for (;;) await 0; })()",
    "for (;;) try { host.call(() => { for (;;); }); } catch { console.log('catch'); }",
    "for (;;) host.call(() => {})",
    "host.call({ get trap() { for (;;); } })",
    "throw { get message() { for (;;); } }",
};

Options with_time_limit(std::chrono::milliseconds limit, Profile profile = Profile::node) {
  Options options = on_clock(Clock::simulated, profile);
  options.max_callback_time = limit;
  return options;
}

/// Runs `body` in a timer, beside work that must then never run, and gives the status.
int run_doomed(TestRuntime& js, const std::string& body) {
  js.module("host:x").def("call", [](const Function& callback) { callback(); });
  js.script(
      "const host = require('host:x'); setInterval(console.log, 2, 'survivor');"
      "setTimeout(() => { setImmediate(console.log, 'survivor'); (0, eval)(`(host) => {" +
      body + "}`)(host); }, 1);");
  const int status = js.run();
  EXPECT_THAT(js.trace(), IsEmpty());
  EXPECT_FALSE(js.alive());
  EXPECT_EQ(js.next_deadline(), std::nullopt);
  EXPECT_EQ(js.run(), status);
  EXPECT_THROW(js.eval(""), UsageError);
  return status;
}

TEST(Containment, AnExitGivesItsStatusAndNoError) {
  for (const auto& [body, status] : {std::pair("process.exit(4)", 4), std::pair("Script.exit()", 0),
                                     std::pair("try { host.call(() => process.exit(5)) } finally { for (;;); }", 5)}) {
    TestRuntime js(on_clock(Clock::simulated, Profile::app));
    EXPECT_EQ(run_doomed(js, body), status);
    EXPECT_THAT(js.errors(), IsEmpty());
  }
}

TEST(Containment, AnUncaughtErrorIsReportedOnce) {
  for (const char* body : {"throw new Error()", "Promise.reject(new Error())", "(function f() { f(); })()"}) {
    TestRuntime js;
    EXPECT_EQ(run_doomed(js, body), 1);
    EXPECT_EQ(js.errors().size(), 1);
  }
}

TEST(Containment, TheTimeLimitEndsEveryEndlessCallback) {
  for (const char* body : kEndless) {
    SCOPED_TRACE(body);
    TestRuntime js(with_time_limit(50ms));
    EXPECT_EQ(run_doomed(js, body), 1);
    ASSERT_EQ(js.errors().size(), 1);
    EXPECT_EQ(js.errors()[0].code(), "ERR_CALLBACK_TIME_LIMIT");
  }
}

TEST(Containment, StopEndsEveryEndlessCallback) {
  for (const char* body : kEndless) {
    SCOPED_TRACE(body);
    TestRuntime js;
    std::jthread stopper;
    js.module("host:stop").def("soon", [&] {
      stopper = std::jthread([&] {
        std::this_thread::sleep_for(10ms);
        js.stop();
      });
    });
    js.script("globalThis.stopSoon = require('host:stop').soon");
    EXPECT_EQ(run_doomed(js, std::string("stopSoon();") + body), 0);
    EXPECT_EQ(js.exit_reason(), ExitReason::stop);
    EXPECT_THAT(js.errors(), IsEmpty());
  }
}

TEST(Containment, TheTimeLimitSaysWhereAndCoversCallsFromTheHost) {
  TestRuntime js(with_time_limit(100ms));
  const Exports plugin = js.eval("enum A { b }\nexport function spin(): void {\n  for (;;);\n}", {.name = "p.ts"});
  EXPECT_EQ(error_from([&] { plugin.call("spin"); }).code(), "ERR_SCRIPT_ENDED");
  EXPECT_THAT(js.errors().at(0).what(), HasSubstr("100 ms"));
  EXPECT_THAT(js.errors().at(0).stack(), HasSubstr("at spin (p.ts:"));
  EXPECT_THAT(js.errors().at(0).line(), testing::AnyOf(2, 3));
}

TEST(Containment, TheTimeLimitIsForEachCallbackAndSparesCompiling) {
  Options options = with_time_limit(100ms, Profile::app);
  options.clock = Clock::real;
  TestRuntime js(options);
  js.eval(R"(
    console.log({ loads: "the inspector" }, typeof WebAssembly, typeof SharedArrayBuffer);
    const work = (): void => { for (const end = Date.now() + 4; Date.now() < end; ); };
    for (let n = 0; n < 80; n++) setTimeout(work, 1);
  )");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("{ loads: 'the inspector' } undefined undefined"));
}

constexpr std::string_view kFirstUse = "setTimeout(() => console.log({ list: [new Map([[1, new Date(0)]])] }))";

/// On this machine and in this build. A new thread has no code that an earlier runtime compiled.
std::chrono::milliseconds cost_of_first_use() {
  std::chrono::nanoseconds cost{};
  std::thread([&] {
    TestRuntime js;
    js.script(kFirstUse);
    const std::chrono::nanoseconds before = engine::charged_time();
    js.run();
    cost = engine::charged_time() - before;
  }).join();
  return std::chrono::floor<std::chrono::milliseconds>(cost);
}

TEST(Containment, TheFirstUseOfABuiltInIsNotChargedButALoopInOneIs) {
  // Only so much is excused, so a slow build needs a longer limit. It is still less than the cost.
  std::thread([limit = std::max(4ms, cost_of_first_use() * 3 / 4)] {
    TestRuntime js(with_time_limit(limit));
    js.script(kFirstUse);
    EXPECT_EQ(js.run(), 0);
    js.script("setTimeout(() => { for (;;) require('util').inspect({ list: [new Set([1])] }); })");
    EXPECT_EQ(js.run(), 1);
  }).join();
}

TEST(Containment, TheHostsOwnWorkIsNotChargedToTheScript) {
  TestRuntime js(with_time_limit(100ms));
  for (const std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC / 5;) {
  }
  js.script("for (let n = 0; n < 3e6; n++);");
  EXPECT_EQ(js.run(), 0);
}

TEST(Containment, WebAssemblyCompilesWithinTheLoopWhenThereIsNoTimeLimit) {
  TestRuntime js;
  js.script(
      "WebAssembly.instantiate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))"
      "  .then(({ module }) => WebAssembly.instantiate(module))"
      "  .then((instance) => console.log(instance instanceof WebAssembly.Instance))"
      "  .then(() => WebAssembly.compile(new Uint8Array(1))).catch((error) => console.log(error.name));");
  js.run();
  EXPECT_THAT(js.trace(), ElementsAre("true", "CompileError"));
}

Options with_heap_limit() {
  Options options = on_clock(Clock::simulated);
  options.max_heap = 16 << 20;
  return options;
}

TEST(Containment, TheHeapLimitEndsALeakInOneCallbackOrOverMany) {
  for (const char* source :
       {"const all = []; for (;;) all.push({});", "const all = []; for (;;) all.push(new Uint8Array(1e5).fill(1));",
        "const all = []; setInterval(() => all.push(new Array(1000).fill(0)), 1);"}) {
    TestRuntime js(with_heap_limit());
    js.script(source);
    EXPECT_EQ(js.run(), 1);
    ASSERT_EQ(js.errors().size(), 1);
    EXPECT_EQ(js.errors()[0].code(), "ERR_HEAP_LIMIT");
  }
}

TEST(Containment, OneLargeAllocationEndsTheScriptBeforeItsNextCallback) {
  for (const std::string large : {"new Float32Array(1e7)", "new ArrayBuffer(2e7)", "new Array(5e6).fill(0.5)",
                                  "Buffer.alloc(4e7)", "'x'.repeat(4e7)"}) {
    SCOPED_TRACE(large);
    TestRuntime js(with_heap_limit());
    js.script("setTimeout(() => { globalThis.kept = " + large + " }); setTimeout(console.log, 1, 'survivor');");
    EXPECT_EQ(js.run(), 1);
    EXPECT_THAT(js.trace(), IsEmpty());
    EXPECT_EQ(js.errors().at(0).code(), "ERR_HEAP_LIMIT");
  }
  TestRuntime js(with_heap_limit());
  js.script("globalThis.kept = new Uint8Array(1e8)");
  EXPECT_EQ(js.exit_reason(), ExitReason::error);
}

TEST(Containment, GarbageDoesNotCountTowardsTheHeapLimit) {
  TestRuntime js(with_heap_limit());
  js.script("const ring = []; for (let n = 0; n < 20000; n++) ring[n % 500] = new Array(1000).fill(n);");
  EXPECT_EQ(js.run(), 0);
}

TEST(Containment, LimitsOfZeroAreRefused) {
  EXPECT_THROW(Runtime({.max_callback_time = 0ms}), std::invalid_argument);
  EXPECT_THROW(Runtime({.max_heap = 0}), std::invalid_argument);
}

}  // namespace
}  // namespace tickloop::test
