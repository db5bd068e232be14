#include <fstream>
#include <iterator>

#include "diagnostics/text.hpp"
#include "diagnostics/waits.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using diagnostics::fit;
using diagnostics::format_duration;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::Optional;
using testing::Pointee;
using Kind = PendingWork::Kind;

Options recording(Clock clock = Clock::manual) {
  Options options = on_clock(clock);
  options.record_sites = true;
  return options;
}

TEST(Pending, ListsTimersAndKeepAlivesOldestFirst) {
  TestRuntime js(recording());
  const KeepAlive download = js.keep_alive("download");
  js.script("\n  setInterval(() => {}, 10)");
  KeepAlive cache = js.keep_alive("cache");
  cache.unref();
  js.advance(14ms);
  js.poll();
  js.advance(3ms);

  const std::vector<PendingWork> pending = js.pending();
  ASSERT_THAT(pending, ElementsAre(Field(&PendingWork::label, "download"), Field(&PendingWork::kind, Kind::interval),
                                   Field(&PendingWork::holds_loop, false)));
  EXPECT_EQ(pending[1].due_in, 7ms);
  EXPECT_EQ(pending[1].fired, 1);
  EXPECT_EQ(pending[1].site->line, 2);
  EXPECT_EQ(pending[1].site->source, "setInterval(() => {}, 10)");
  EXPECT_THAT(explain(pending), HasSubstr("holding the loop:\n  keep-alive (download)\n"));
  EXPECT_THAT(explain_json(pending), HasSubstr(R"("kind":"keep-alive","label":"cache","hasRef":false)"));
}

TEST(Pending, WorksWithoutRecordingButHasNoSites) {
  TestRuntime js(on_clock(Clock::manual));
  js.script("setTimeout(() => {}, 10); setTimeout(() => {}, 30)");
  EXPECT_EQ(js.pending().size(), 2);
  js.advance(20ms);
  js.poll();
  EXPECT_THAT(js.pending(), ElementsAre(AllOf(Field(&PendingWork::due_in, 10ms), Field(&PendingWork::site, nullptr))));
}

TEST(Pending, KeepsWhatAnEndedScriptLeftUntilItIsGivenMore) {
  TestRuntime js(recording(Clock::simulated));
  js.script("setTimeout(() => {}, 10).unref()");
  js.run();
  EXPECT_THAT(js.pending(), ElementsAre(Field(&PendingWork::has_ref, false)));
  js.script("setImmediate(() => {})");
  EXPECT_THAT(js.pending(), ElementsAre(Field(&PendingWork::kind, Kind::immediate)));
}

TEST(ExitReason, TellsTheEndingsApart) {
  const auto reason_of = [](std::string_view source, bool stop = false) {
    Options options = on_clock(Clock::simulated);
    options.until = 1s;
    TestRuntime js(options);
    js.script(source);
    if (stop) js.stop();
    js.run();
    return js.exit_reason();
  };
  EXPECT_EQ(reason_of("setTimeout(() => {})"), ExitReason::out_of_work);
  EXPECT_EQ(reason_of("setInterval(() => {}, 300)"), ExitReason::until);
  EXPECT_EQ(reason_of("process.exit()"), ExitReason::exit);
  EXPECT_EQ(reason_of("throw 1"), ExitReason::error);
  EXPECT_EQ(reason_of("setTimeout(() => {})", true), ExitReason::stop);
}

TEST(Waiting, ListsEachFunctionBeforeItsAwaiterAndOutlivesTheScript) {
  TestRuntime js(recording());
  js.script("async function inner() { await new Promise(() => {}) }\nawait inner()");
  js.advance(7ms);
  js.stop();
  const std::vector<WaitingFunction> waiting = js.waiting();
  ASSERT_THAT(waiting,
              ElementsAre(Field(&WaitingFunction::name, "inner"), Field(&WaitingFunction::is_top_level, true)));
  EXPECT_EQ(waiting[0].awaited_by, 1);
  EXPECT_EQ(waiting[0].waited, 7ms);
  EXPECT_EQ(waiting[1].site->line, 2);
}

TEST(Waiting, ACircleIsListedWhole) {
  using diagnostics::Waits;
  const loop::Clock clock(loop::Clock::Kind::manual);
  Waits waits(clock);
  const Waits::AwaitId at = waits.add_await({.site = std::make_shared<Site>()});
  waits.suspend(Waits::CallId{1}, at, Waits::CallId{2});
  waits.suspend(Waits::CallId{2}, at, Waits::CallId{1});
  EXPECT_THAT(waits.list(clock.now(), {}),
              ElementsAre(Field(&WaitingFunction::awaited_by, 1), Field(&WaitingFunction::awaited_by, std::nullopt)));
}

TEST(Explanation, HasTheLineThatExited) {
  TestRuntime js(recording(Clock::simulated));
  js.script("setTimeout(() => {}, 10);\nsetTimeout(() => process.exit(), 5)");
  EXPECT_FALSE(js.explanation().exit);
  js.run();
  EXPECT_THAT(js.explanation().exit, Optional(ElementsAre(Pointee(Field(&Site::line, 2)))));
  EXPECT_THAT(js.explanation().text(), HasSubstr("cut off by the exit:\n  timeout of 10 ms"));
}

TEST(LongCallback, IsSeenFromInsideAndCanBeStopped) {
  TestRuntime js(recording());
  std::vector<LongCallback> seen;
  js.on_long_callback(20ms, [&](const LongCallback& callback) {
    if (callback.stack.empty() || callback.stack.front()->line != 2) return;
    seen.push_back(callback);
    EXPECT_THAT(js.pending(), ElementsAre(Field(&PendingWork::kind, Kind::interval)));
    if (seen.size() == 2) js.stop();
  });
  js.script("setInterval(() => {}, 10);\n  while (globalThis.process);");
  ASSERT_EQ(seen.size(), 2);
  EXPECT_GE(seen[1].ran_for - seen[0].ran_for, 20ms);
  EXPECT_EQ(seen[1].stack.front()->source, "while (globalThis.process);");
  EXPECT_EQ(js.exit_reason(), ExitReason::stop);
}

TEST(LongCallback, NeedsAPeriod) {
  EXPECT_THROW(Runtime().on_long_callback(0ms, [](const LongCallback&) {}), std::invalid_argument);
}

TEST(Traces, AreCompletedByTheDestructor) {
  Options options = on_clock(Clock::manual);
  options.trace_file = testing::TempDir() + "tickloop-trace-" + std::to_string(getpid());
  TestRuntime(options).script("setTimeout(() => {}, 10)");
  std::ifstream file(options.trace_file);
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>(file), {}),
              AllOf(HasSubstr("pending timeout [eval]:1"), EndsWith("]}\n")));
  std::filesystem::remove(options.trace_file);
}

TEST(Traces, AFileThatCannotBeMadeFailsTheConstructor) {
  Options options;
  options.timeline_file = "/dev/null/timeline.svg";
  EXPECT_THROW(Runtime{options}, std::system_error);
}

TEST(DiagnosticText, DurationsRoundIntoTheNextUnit) {
  EXPECT_EQ(format_duration(0ms), "0 ms");
  EXPECT_EQ(format_duration(250us), "0.25 ms");
  EXPECT_EQ(format_duration(999'700us), "1 s");
  EXPECT_EQ(format_duration(29'800ms), "29.8 s");
  EXPECT_EQ(format_duration(59'990ms), "1 min");
  EXPECT_EQ(format_duration(90min), "1 h 30 min");
  EXPECT_EQ(format_duration(168h), "7 d");
}

TEST(DiagnosticText, BytesThatAreNotUtf8AreReplaced) {
  EXPECT_EQ(diagnostics::json_string("\xff\"\n"), "\"\uFFFD\\\"\\u000a\"");
  EXPECT_EQ(diagnostics::xml_text("\xc3<\uFFFF"), "\uFFFD&#60;\\u{ffff}");
}

TEST(DiagnosticText, CutsBetweenCharactersAndCountsWideOnesTwice) {
  EXPECT_EQ(fit("日本語.ts", 9, diagnostics::Keep::start), "日本語.ts");
  EXPECT_EQ(fit("日本語.ts", 6, diagnostics::Keep::start), "日本…");
  EXPECT_EQ(fit("日本語.ts", 6, diagnostics::Keep::end), "…語.ts");
}

}  // namespace
}  // namespace tickloop::test
