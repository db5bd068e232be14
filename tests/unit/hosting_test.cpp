// What an application needs around its scripts: a console, the causes of failures, and figures.

#include <ctime>
#include <fstream>
#include <thread>

#include "scratch_folder.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Scripting, HasTheHostsExportsBesideItsOwn) {
  TestRuntime js(on_clock(Clock::simulated, Profile::app));
  js.module("scripting").def("twice", [](int n) { return 2 * n; }).constant("fetch", "the host's");
  js.module("Script").constant("name", "clock").def("size", [] { return 3; });
  js.eval(R"(
    import * as all from "scripting";
    import { twice, fetch, Script as imported } from "scripting";
    console.log(Object.keys(all).join(), twice(2), fetch, imported === Script, Script.name, Script.size());)");
  js.module("scripting").constant("late", 1);
  js.eval("import { late } from 'scripting'; console.log(late)");
  js.script("Script.exit(require('scripting').twice(4))");
  EXPECT_THAT(js.trace(),
              ElementsAre("AbortController,AbortSignal,Script,default,fetch,twice 4 the host's true clock 3", "1"));
  EXPECT_EQ(js.exit_result(), "8");
}

TEST(Scripting, IsOnlyTheHostsInTheNodeProfile) {
  TestRuntime js;
  js.module("scripting").constant("own", 1);
  EXPECT_THROW(js.module("scripting").constant("own", 2), UsageError);
  js.script("console.log(Object.keys(require('scripting')).join(), typeof Script)");
  EXPECT_THAT(js.trace(), ElementsAre("own undefined"));
}

std::string typed_into(Runtime& js, std::string_view line) {
  try {
    return js.eval_line(line, {.as_text = true}).get<std::string>();
  } catch (const Error& error) {
    return "! " + error.name();
  }
}

TEST(ConsoleLine, GivesEachLinesValueOrErrorAndKeepsWhatItDeclares) {
  const std::vector<std::pair<std::string, std::string>> session = {
      {"1 + 2", "3"},
      {"", "undefined"},
      {"'text' // a remark", "'text'"},
      {"(1, 2);;", "2"},
      {"let hp = 10; const { name } = { name: 'orc' }", "undefined"},
      {"function hit() { return --hp }", "undefined"},
      {"hit(); [hp, name]", "[ 9, 'orc' ]"},
      {"hp = 5\nhit()", "4"},
      {"name = 'elf'", "! TypeError"},
      {"hti()", "! ReferenceError"},
      {"hp +* 2", "! SyntaxError"},
      {"}); (function () {", "! SyntaxError"},
      {"import fs from 'node:fs'", "! SyntaxError"},
      {"let hp = typo", "! ReferenceError"},
      {"hp", "4"},
      {"let hp: number = 7; hp as number", "7"},
      {"hit()", "6"},
      {"if (true) { var deep = 1 } undeclared = 2", "2"},
      {"class Orc {}", "undefined"},
      {"{ deep, undeclared, orc: new Orc() }", "{ deep: 1, undeclared: 2, orc: Orc {} }"},
      {"{ let inner = 1; hp }", "undefined"},
      {"new Map([[1n, this === globalThis]])", "Map(1) { 1n => true }"},
      {"const late = await new Promise((resolve) => setTimeout(resolve, 1000, 'late'))", "undefined"},
      {"[late, (await import('node:path')).sep, require('node:path').sep]", "[ 'late', '/', '/' ]"},
      {"await Promise.reject(new RangeError())", "! RangeError"},
      {"Promise.reject(3)", "Promise { <rejected> 3 }"},
      {"hit.toString()", "'function hit() { return --hp }'"},
  };
  TestRuntime js;
  for (const auto& [line, shown] : session) {
    EXPECT_EQ(typed_into(js, line), shown) << line;
  }
  EXPECT_THAT(js.errors(), IsEmpty());
  EXPECT_EQ(js.run(), 0);
}

TEST(ConsoleLine, GivesACopyOfTheValueAndThePlaceOfAnError) {
  TestRuntime js(on_clock(Clock::manual));
  const Future sum = js.eval_line("[1, 2].map((n) => n * 2)");
  EXPECT_TRUE(sum.ready());
  EXPECT_THAT(sum.get<std::vector<int>>(), ElementsAre(2, 4));
  const Error error = error_from([&] { js.eval_line("1;\nlet = = 2", {.name = "chat"}).get(); });
  EXPECT_EQ(std::tuple(error.file(), error.line(), error.column()), std::tuple("chat", 2, 7));
  EXPECT_EQ(error_from([&] { js.eval_line("process.exit(3)"); }).code(), "ERR_SCRIPT_ENDED");
  EXPECT_EQ(js.exit_status(), 3);
}

TEST(Loaded, GivesTheCauseOfAFailure) {
  for (const auto& [source, name] :
       {std::pair("let = = 1", "SyntaxError"),
        {"throw new RangeError()", "RangeError"},
        {"export {}; null.x", "TypeError"},
        {"import 'missing'", "Error"},
        {"await new Promise((resolve) => setTimeout(resolve, 5)); typo", "ReferenceError"}}) {
    for (const bool lives_on : {false, true}) {
      SCOPED_TRACE(source);
      TestRuntime js;
      if (lives_on) js.script("process.on('uncaughtException', () => {})");
      js.add_source("plugin.js", source);
      const Exports plugin = js.load("plugin.js");
      const Future early = plugin.loaded();
      const Error cause = error_from([&] { early.get(); });
      EXPECT_EQ(cause.name(), name);
      EXPECT_NE(cause.code(), "ERR_SCRIPT_ENDED");
      EXPECT_NE(cause.code(), "ERR_MODULE_NOT_LOADED");
      EXPECT_STREQ(error_from([&] { plugin.loaded().get(); }).what(), cause.what());
      EXPECT_EQ(js.errors().size(), lives_on ? 0 : 1);
    }
  }
}

TEST(Loaded, IsNotBlamedForALaterError) {
  for (const char* source : {"setTimeout(() => typo)", "export {}; setTimeout(() => typo)"}) {
    TestRuntime js;
    const Exports plugin = js.script(source);
    EXPECT_EQ(js.run(), 1);
    EXPECT_EQ(error_from([&] { plugin.loaded().get(); }).code(), "ERR_SCRIPT_ENDED");
  }
}

TEST(Loaded, WaitsForTheModulesToPreload) {
  Options options = on_clock(Clock::simulated);
  options.preload_imports = {"first"};
  TestRuntime js(options);
  js.add_source("first", "await new Promise((resolve) => setTimeout(resolve, 5))");
  const Exports plugin = js.eval("export const ready = 1");
  plugin.loaded().get();
  EXPECT_EQ(plugin.get<int>("ready"), 1);
}

TEST(Future, OnTheManualClockSaysThatTimeMustBeAdvanced) {
  TestRuntime js(on_clock(Clock::manual));
  const Exports plugin = js.script(
      "exports.never = () => new Promise(() => {});"
      "exports.later = () => new Promise((resolve) => setTimeout(resolve, 10, 7));");
  EXPECT_THAT(error_from([&] { plugin.call<Future>("never").get(); }).message(), HasSubstr("nothing is left"));
  const auto later = plugin.call<Future>("later");
  const Error error = error_from([&] { later.get(); });
  EXPECT_EQ(error.code(), "ERR_PROMISE_STALLED");
  EXPECT_THAT(error.message(), HasSubstr("advance()"));
  js.advance(10ms);
  EXPECT_EQ(later.get<int>(), 7);
}

void use_processor_for(std::chrono::milliseconds duration) {
  const auto used = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  };
  for (const auto end = used() + duration; used() < end;) {
  }
}

TEST(Usage, CountsCallsAndOnlyTheRuntimesOwnTime) {
  Options options = on_clock(Clock::manual);
  options.measure_processor_time = true;
  TestRuntime js(options);
  js.module("host:x").def("work", [] { use_processor_for(10ms); });
  const Exports plugin =
      js.script("const { work } = require('host:x'); setInterval(work, 1); exports.go = () => { work(); work(); }");
  const auto go = plugin.get<Function>("go");
  const Usage before = js.usage();
  go();
  use_processor_for(200ms);
  js.advance(1ms);
  js.poll();
  const Usage after = js.usage();
  EXPECT_EQ(after.callbacks - before.callbacks, 2);
  EXPECT_EQ(after.calls_into_script, 1);
  EXPECT_EQ(after.calls_into_host, 3);
  EXPECT_GE(*after.processor_time - *before.processor_time, 30ms);
  EXPECT_LT(*after.processor_time - *before.processor_time, 200ms);
}

TEST(Usage, FollowsTheHeap) {
  Options options = on_clock(Clock::manual);
  options.max_heap = 1 << 30;  // It has a heap of its own, with nothing of an earlier runtime's.
  TestRuntime js(options);
  EXPECT_EQ(js.usage().processor_time, std::nullopt);
  const std::size_t before = js.usage().heap_bytes;
  js.script("globalThis.kept = Array.from({ length: 200 }, () => new Array(1e4).fill(0.5))");
  EXPECT_NEAR(js.usage().heap_bytes - before, 18e6, 6e6);
  js.stop();
  EXPECT_EQ(js.usage().heap_bytes, 0);
}

std::string text_of(const std::filesystem::path& file) {
  std::ifstream stream(file);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// The start and the duration, in microseconds, of the slice whose name starts so.
std::pair<double, double> slice_of(const std::string& trace, const std::string& name) {
  const std::size_t start = trace.find(R"("name":")" + name);
  if (start == std::string::npos) throw std::logic_error("no slice is named " + name);
  const auto field = [&](const std::string& key) { return std::atof(&trace[trace.find(key, start) + key.size()]); };
  return {field(R"("ts":)"), field(R"("dur":)")};
}

TEST(Traces, OnTheManualClockHaveRealDurationsAndDirectCalls) {
  const ScratchFolder folder;
  Options options = on_clock(Clock::manual);
  options.trace_file = folder.path() / "trace.json";
  TestRuntime js(options);
  js.module("host:x").def("wait", [] { std::this_thread::sleep_for(5ms); });
  const Exports plugin = js.script(
      "const { wait } = require('host:x'); setTimeout(wait, 6e4); exports.update = function update() { wait(); }");
  js.advance(1min);
  js.poll();
  js.advance(1min);
  plugin.call("update");
  js.script("module.exports = function inner() {}").get<Function>("default")();
  js.close_traces();

  const std::string trace = text_of(options.trace_file);
  EXPECT_EQ(slice_of(trace, "timeout").first, 60e6);
  EXPECT_GE(slice_of(trace, "timeout").second, 5000);
  EXPECT_EQ(slice_of(trace, "call update").first, 120e6);
  EXPECT_GE(slice_of(trace, "call update").second, 5000);
  EXPECT_GE(slice_of(trace, "call inner").first, 120e6 + 5000);
}

TEST(CpuProfile, IsCompletedByTheDestructor) {
  const ScratchFolder folder;
  Options options = on_clock(Clock::manual);
  options.cpu_profile_file = folder.path() / "plugin.cpuprofile";
  {
    TestRuntime js(options);
    js.module("host:x").def("wait", [] { std::this_thread::sleep_for(1s); });
    js.script("exports.update = function update() { require('host:x').wait(); }").call("update");
  }
  EXPECT_THAT(text_of(options.cpu_profile_file), HasSubstr(R"("functionName":"update")"));
  options.cpu_profile_file = "/dev/null/plugin.cpuprofile";
  EXPECT_THROW(Runtime{options}, std::system_error);
}

}  // namespace
}  // namespace tickloop::test
