// The parts of the app profile that only a host can drive.

#include <thread>

#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

Options hosted() {
  return on_clock(Clock::manual, Profile::app);
}

TEST(AppProfile, NothingRunsWhileSuspendedAndMissedBeatsCoalesce) {
  TestRuntime js(hosted());
  js.script(
      "setInterval(console.log, 10, 'beat');"
      "setTimeout(console.log, 25, 'timeout');"
      "setImmediate(console.log, 'immediate');");
  js.suspend();
  js.advance(1s);
  js.poll();
  EXPECT_TRUE(js.goes_quiet());
  EXPECT_THAT(js.trace(), IsEmpty());

  js.resume();
  EXPECT_TRUE(js.fd_is_readable());
  js.poll();
  js.poll();
  EXPECT_THAT(js.trace(), ElementsAre("beat", "timeout", "immediate"));
  js.advance(9ms);
  js.poll();
  EXPECT_THAT(js.trace(), IsEmpty());
  js.advance(1ms);
  js.poll();
  EXPECT_THAT(js.trace(), ElementsAre("beat"));
}

TEST(AppProfile, SuspendingFromACallbackHoldsBackTheRestOfItsBatch) {
  TestRuntime js(hosted());
  std::vector<std::string> lines;
  js.on_console([&](LogLevel, std::string_view line) {
    lines.emplace_back(line);
    if (line == "first") js.suspend();
  });
  js.script("for (const word of ['first', 'second', 'third']) setTimeout(console.log, 5, word);");
  js.advance(5ms);
  js.poll();
  EXPECT_THAT(lines, ElementsAre("first"));
  js.resume();
  js.poll();
  EXPECT_THAT(lines, ElementsAre("first", "second", "third"));
}

TEST(AppProfile, RunWaitsForAnotherThreadToResumeAndCallsBackOnItsOwn) {
  TestRuntime js(on_clock(Clock::simulated, Profile::app));
  std::vector<std::thread::id> threads;
  js.on_console([&](LogLevel, std::string_view) { threads.push_back(std::this_thread::get_id()); });
  js.script("setTimeout(console.log, 5, 'ran');");
  js.suspend();
  const std::jthread host([&] {
    std::this_thread::sleep_for(20ms);
    js.resume();
  });
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(threads, ElementsAre(std::this_thread::get_id()));
}

TEST(AppProfile, AnImmediateNeverRunsInTheTurnThatQueuedIt) {
  TestRuntime js(hosted());
  js.script("setTimeout(() => setImmediate(() => setImmediate(console.log, 'inner') && console.log('outer')), 5);");
  js.poll();
  js.advance(5ms);
  js.poll();
  EXPECT_THAT(js.trace(), IsEmpty());
  js.poll();
  EXPECT_THAT(js.trace(), ElementsAre("outer"));
  js.poll();
  EXPECT_THAT(js.trace(), ElementsAre("inner"));
}

TEST(AppProfile, AScriptWithNothingPendingLivesOnUnderPoll) {
  TestRuntime js(hosted());
  js.script("globalThis.count = 1;");
  js.poll();
  EXPECT_EQ(js.exit_status(), std::nullopt);
  js.script("console.log(count);");
  EXPECT_THAT(js.trace(), ElementsAre("1"));
}

TEST(AppProfile, ExitHandsItsResultToTheHostAndCancelsEveryTimer) {
  TestRuntime js(hosted());
  js.script(
      "setTimeout(() => { try { Script.exit({ saved: 2 }); } finally { console.log('finally'); } }, 5);"
      "setInterval(console.log, 5, 'beat');");
  js.advance(5ms);
  js.poll();
  EXPECT_EQ(js.exit_status(), 0);
  EXPECT_EQ(js.exit_result(), R"({"saved":2})");
  EXPECT_EQ(js.next_deadline(), std::nullopt);
  EXPECT_THAT(js.trace(), IsEmpty());
  EXPECT_THAT(js.errors(), IsEmpty());
}

TEST(Limits, AHostCanChangeEach) {
  Options options = on_clock(Clock::simulated, Profile::app);
  options.limits = {.active_timers = 3, .timer_arguments = 1, .iterator_reads = 1, .iterator_beats = 2};
  TestRuntime js(options);
  js.script(R"(
    const { setInterval: beats, setTimeout: sleep } = require("timers/promises");
    const report = (error) => console.log(error.code, error.message.split(" ").at(-1));
    (async () => {
      await (async () => setTimeout(report, 1, "one", "two"))().catch(report);
      await Promise.all([sleep(1), sleep(1), sleep(1), sleep(1).catch(report)]);
      const iterator = beats(10);
      await Promise.all([iterator.next(), iterator.next().catch(report)]);
      await sleep(35);
      await iterator.next().catch(report);
    })();
  )");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("ERR_TIMER_ARGUMENT_LIMIT 1", "ERR_TIMER_LIMIT 3", "ERR_ITERATOR_READ_LIMIT 1",
                                      "ERR_ITERATOR_TICK_OVERFLOW 2"));
}

TEST(ManualClock, MovesEveryWayOfTellingTheTime) {
  Options options = on_clock(Clock::manual);
  options.epoch = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);
  TestRuntime js(options);
  js.script("globalThis.signal = AbortSignal.timeout(60_000);");
  js.advance(1min);
  js.poll();
  js.script("console.log(new Date().toISOString(), performance.now(), new Event('e').timeStamp, signal.aborted);");
  EXPECT_THAT(js.trace(), ElementsAre("2030-01-01T00:01:00.000Z 61000 61000 true"));
}

}  // namespace
}  // namespace tickloop::test
