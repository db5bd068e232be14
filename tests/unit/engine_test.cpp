// One test for each thing that src/engine/private_api.hpp assumes. After an upgrade of the engine, look here first.

#include <csignal>
#include <cstdlib>
#include <thread>

#include "boundary/cast.hpp"
#include "engine/context.hpp"
#include "engine/heap.hpp"
#include "engine/introspection.hpp"
#include "engine/sampling.hpp"
#include "test_runtime.hpp"

namespace tickloop::engine {
namespace {

using namespace std::chrono_literals;

class Engine : public testing::Test {
 protected:
  Value run(std::string_view source) { return context.evaluate(source, "test.js"); }
  void define(std::string_view name, auto body) {
    context.global().set(name, context.function({.body = detail::bind<boundary::Cast>(body)}));
  }

  Context context;
  std::optional<Context::Scope> scope{std::in_place, context};
};

TEST_F(Engine, ConfigureSignalForGcMovesTheHandler) {
  struct sigaction action{};
  sigaction(SIGRTMIN + 6, nullptr, &action);
  EXPECT_NE(action.sa_handler, SIG_DFL);
  sigaction(SIGUSR1, nullptr, &action);
  EXPECT_EQ(action.sa_handler, SIG_DFL);
}

/// The engine reads these options at its first use in a process. They make its full-collection timer fire at once.
[[noreturn]] void collect_on_a_timer_after_the_first_thread_has_ended() {
  setenv("JSC_percentCPUPerMBForFullTimer", "100", 1);
  setenv("JSC_collectionTimerMaxPercentCPU", "100", 1);
  std::thread([] { const Context first; }).join();
  test::TestRuntime js(test::on_clock(Clock::real));
  js.script(R"(
    const cache = [];
    let rounds = 0;
    const filling = setInterval(() => {
      if (rounds % 20 === 0) cache.length = 0;
      for (let index = 0; index < 5000; index++) cache.push({ index });
      if (++rounds === 100) clearInterval(filling);
    }, 2);)");
  std::_Exit(js.run());
}

TEST(EngineDeathTest, CollectionTimersFindAMainRunLoop) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(collect_on_a_timer_after_the_first_thread_has_ended(), testing::ExitedWithCode(0), "");
}

TEST_F(Engine, LockHolderKeepsJobsBackUntilItIsReleased) {
  run("var ran = false; Promise.resolve().then(() => { ran = true; })");
  EXPECT_FALSE(run("ran").to_boolean());
  scope.emplace(context);
  EXPECT_TRUE(run("ran").to_boolean());
}

TEST_F(Engine, DrainMicrotasksRunsJobsInsideACall) {
  define("drain", [this] { context.drain_microtasks(); });
  EXPECT_EQ(run("var n = 0; Promise.resolve().then(() => n++).then(() => n++); drain(); n").to_int(), 2);
}

TEST_F(Engine, HostFunctionsReturnEncodedDoubles) {
  define("direct", [] { return -1.5; });
  EXPECT_EQ(run("let sum = 0; for (let n = 0; n < 1e5; n++) sum += direct(); sum").to_number(), -1.5e5);
}

TEST_F(Engine, RejectionCallbackGetsOnlyWhatIsUnhandled) {
  on_unhandled_rejection(run("var reasons = []; (promise, reason) => reasons.push(reason)"));
  run("Promise.reject('lost'); Promise.reject('caught').catch(() => {})");
  context.drain_microtasks();
  EXPECT_EQ(run("reasons.join()").to_string(), "lost");
}

TEST_F(Engine, PromisesShowTheirState) {
  EXPECT_EQ(promise_status(run("new Promise(() => {})")), PromiseStatus::pending);
  EXPECT_EQ(promise_status(run("Promise.resolve()")), PromiseStatus::fulfilled);
  const Value rejected = run("var rejected = Promise.reject(7); rejected");
  EXPECT_EQ(promise_status(rejected), PromiseStatus::rejected);
  EXPECT_EQ(promise_result(rejected).to_int(), 7);
  EXPECT_FALSE(promise_is_handled(rejected));
  run("rejected.catch(() => {})");
  EXPECT_TRUE(promise_is_handled(rejected));
}

TEST_F(Engine, ProxiesShowTheirTarget) {
  EXPECT_EQ(proxy_target(run("new Proxy({ a: 1 }, { get: () => 2 })")).get("a").to_int(), 1);
  EXPECT_TRUE(proxy_target(run("({})")).is_undefined());
}

TEST_F(Engine, CellTypeTellsKindsApartWhateverThePrototype) {
  const int promise = object_kind(run("Promise.resolve()"));
  EXPECT_EQ(object_kind(run("Object.setPrototypeOf(Promise.resolve(), null)")), promise);
  EXPECT_NE(object_kind(run("Object.create(Promise.prototype)")), promise);
}

TEST_F(Engine, HeapCountersFollowAllocationAndCollection) {
  collect_garbage(context);
  EXPECT_LT(heap_usage(context).used_bytes, 4e6);
  run("var big = Array.from({ length: 100 }, () => new Array(1e4).fill(0.5)); 0");
  EXPECT_GT(heap_usage(context).used_bytes, 7e6);
  collect_garbage(context);
  EXPECT_NEAR(heap_usage(context).used_bytes, 1e7, 2e6);
  EXPECT_GE(heap_usage(context).capacity_bytes, heap_usage(context).used_bytes);
  run("big.fill(null); 0");
  collect_garbage(context);
  EXPECT_LT(heap_usage(context).used_bytes, 4e6);
}

TEST_F(Engine, HeapLimitSeesAnAllocationWhetherOrNotItSetsOffACollection) {
  HeapLimit limit(context, 20'000'000);
  EXPECT_FALSE(limit.is_passed());
  // Each size leaves the engine in another mood for the next.
  for (const std::string size : {"4e7", "4e8", "3e7", "1e8"}) {
    run("var kept = [new Uint8Array(" + size + ")]; 0");
    EXPECT_TRUE(limit.may_be_passed()) << size;
    EXPECT_TRUE(limit.is_passed()) << size;
    EXPECT_GE(heap_usage(context).external_bytes, std::stod(size));
    run("kept[0].buffer.transfer(0); kept = null; 0");
    limit.is_passed();
  }
}

TEST_F(Engine, SamplesNameTheRunningFunctionAndItsSource) {
  start_sampling(context);
  std::string samples;
  for (int round = 0; round < 1000 && samples.find(R"("name":"spin")") == std::string::npos; ++round) {
    run("(function spin() { for (const end = Date.now() + 10; Date.now() < end; ); })()");
    samples = take_samples(context);
  }
  stop_sampling(context);
  for (const char* part : {R"("name":"spin","location":"#)", R"("url":"test.js")", R"("timestamp":)", R"("column":)"}) {
    EXPECT_NE(samples.find(part), std::string::npos) << part;
  }
}

TEST_F(Engine, TerminationSkipsCatchAndFinally) {
  std::array<std::int32_t, 1> reached{};
  context.global().set("reached", context.view(reached));
  define("end", [&] { context.terminate(); });
  EXPECT_THROW(run("try { end(); } catch { reached[0]++; } finally { reached[0]++; }"), Terminated);
  EXPECT_EQ(reached[0], 0);
}

TEST_F(Engine, TheWatchdogSurvivesTimersThatFireTogether) {
  // Each entry into script starts another timer if the last is overdue, as one this short always is.
  int checks = 0;
  context.watch(20us, [&] { ++checks; });
  const Value work = run("() => { for (let n = Math.random() * 4e5; n > 0; n--); }");
  for (int calls = 0; calls < 3000; ++calls) {
    work.call();
  }
  EXPECT_GT(checks, 0);
}

TEST_F(Engine, ExecutionTimeLimitFiresAgainAndSeesTheStack) {
  int checks = 0;
  std::vector<Frame> frames;
  context.watch(1ms, [&] {
    frames = stack_frames(context);
    if (++checks == 20) context.terminate();
  });
  EXPECT_THROW(run("function spin() { for (;;); }\nspin()"), Terminated);
  EXPECT_EQ(checks, 20);
  EXPECT_EQ(frames.at(0).function, "spin");
  EXPECT_EQ(frames.at(1).url, "test.js");
  EXPECT_EQ(frames.at(1).line, 2);
}

}  // namespace
}  // namespace tickloop::engine
