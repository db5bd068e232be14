// Promises, futures and keep-alives, and what other threads and later times may do with handles.

#include <thread>

#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(HostPromise, HoldsTheLoopAndVirtualTimeUntilAThreadSettlesIt) {
  TestRuntime js;
  std::jthread worker;
  js.module("host:net").def("download", [&] {
    const Promise promise("download");
    worker = std::jthread([promise] {
      std::this_thread::sleep_for(30ms);
      promise.resolve("data");
      promise.reject("ignored");
    });
    return promise;
  });
  js.script(
      "const start = Date.now(); setTimeout(console.log, 1, 'timeout');"
      "require('host:net').download().then((data) => console.log(data, Date.now() - start));");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("data 0", "timeout"));
}

TEST(HostPromise, RejectsWhenToldToAndWhenDropped) {
  TestRuntime js;
  js.module("host:net").def("dropped", [] { return Promise(); }).def("refused", [] {
    const Promise promise;
    promise.reject(std::make_exception_ptr(std::out_of_range("404")));
    return promise;
  });
  js.script(
      "const { refused, dropped } = require('host:net');"
      "refused().catch((error) => console.log(String(error)));"
      "dropped().catch((error) => console.log(error.code));");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("RangeError: 404", "ERR_PROMISE_ABANDONED"));
}

constexpr std::string_view kAsyncPlugin = R"(
  const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
  exports.slow = async (value) => { await sleep(100); return value; };
  exports.broken = async () => { throw new RangeError("bad"); };
  exports.never = () => new Promise(() => {});
  exports.plain = () => 1;
)";

TEST(Future, GetRunsTheLoopJustFarEnough) {
  TestRuntime js;
  const Exports plugin = js.script(kAsyncPlugin);
  js.script("setInterval(() => {}, 30)");
  const auto start = js.now();
  EXPECT_EQ(plugin.call<Future>("slow", "done").get<std::string>(), "done");
  EXPECT_EQ(js.now() - start, 100ms);
  EXPECT_TRUE(plugin.call<Future>("plain").ready());
  EXPECT_STREQ(error_from([&] { plugin.call<Future>("broken").get(); }).what(), "RangeError: bad");
  EXPECT_THAT(js.errors(), IsEmpty());
}

TEST(Future, GetDoesNotWaitForWhatCannotHappen) {
  TestRuntime js(on_clock(Clock::manual));
  const Exports plugin = js.script(kAsyncPlugin);
  EXPECT_EQ(error_from([&] { plugin.call<Future>("never").get(); }).code(), "ERR_PROMISE_STALLED");
  EXPECT_EQ(error_from([&] { plugin.call<Future>("slow").get(); }).code(), "ERR_PROMISE_STALLED");
}

TEST(Future, ThenHearsOfTheResultOrOfTheEnd) {
  TestRuntime js;
  const Exports plugin = js.script(kAsyncPlugin);
  std::vector<std::string> heard;
  plugin.call<Future>("never").then([&](const Future& end) { heard.push_back(error_from([&] { end.get(); }).code()); });
  plugin.call<Future>("slow", "result").then([&](const Future& slow) { heard.push_back(slow.get<std::string>()); });
  js.run();
  EXPECT_THAT(heard, ElementsAre("result", "ERR_SCRIPT_ENDED"));
}

TEST(Future, ADiscardedRejectionIsStillUnhandled) {
  TestRuntime js;
  js.script(kAsyncPlugin).call<void>("broken");
  EXPECT_EQ(js.errors().size(), 1);
}

TEST(Future, WaitsForATopLevelAwait) {
  TestRuntime js;
  const Exports plugin = js.eval("export const late = await new Promise((resolve) => setTimeout(resolve, 9, 42));");
  EXPECT_EQ(error_from([&] { std::ignore = plugin.get("late"); }).name(), "ReferenceError");
  plugin.loaded().get();
  EXPECT_EQ(plugin.get<int>("late"), 42);
}

TEST(KeepAlive, HoldsTheLoopAndIsListedByItsLabel) {
  TestRuntime js;
  KeepAlive server = js.keep_alive("game server");
  EXPECT_TRUE(js.alive());
  server.unref();
  server.unref();
  EXPECT_FALSE(js.alive());
  EXPECT_FALSE(server.has_ref());
  EXPECT_EQ(js.pending().at(0).label, "game server");
  server.ref();
  EXPECT_TRUE(js.alive());
  server.reset();
  EXPECT_FALSE(js.alive());
  EXPECT_THAT(js.pending(), IsEmpty());
}

TEST(KeepAlive, LetsAThreadPostCallsAndThenLetGo) {
  TestRuntime js(on_clock(Clock::real));
  const auto listener = js.script("exports.listener = (n) => console.log(n)").get<Function>("listener");
  const std::jthread server([listener, hold = js.keep_alive("server")]() mutable {
    std::this_thread::sleep_for(20ms);
    listener.post(1);
    listener.post(2);
    hold.reset();
  });
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("1", "2"));
}

TEST(Handles, OutliveTheirRuntime) {
  std::optional<TestRuntime> js(std::in_place);
  const Promise promise;
  Module module = js->module("host:x").constant("promise", promise);
  const Exports plugin = js->script(kAsyncPlugin);
  const auto function = plugin.get<Function>("plain");
  const auto future = plugin.call<Future>("slow");
  KeepAlive hold = js->keep_alive("x");
  EXPECT_FALSE(function.expired());
  js.reset();

  EXPECT_TRUE(function.expired());
  EXPECT_EQ(error_from(function).code(), "ERR_SCRIPT_ENDED");
  EXPECT_EQ(error_from([&] { plugin.call("plain"); }).code(), "ERR_SCRIPT_ENDED");
  EXPECT_EQ(error_from([&] { future.get(); }).code(), "ERR_SCRIPT_ENDED");
  EXPECT_THROW(module.constant("more", 1), UsageError);
  function.post();
  promise.resolve();
  hold.unref();
}

TEST(Handles, DoNotPassBetweenRuntimes) {
  TestRuntime first;
  TestRuntime second;
  const Value foreign = first.script(kAsyncPlugin).get("plain");
  const auto function = second.script(kAsyncPlugin).get<Function>("plain");
  EXPECT_THROW(function(foreign), UsageError);
  function.post(foreign);
  EXPECT_EQ(second.run(), 1);
}

TEST(Threads, TheWrongOneGetsAnError) {
  TestRuntime js;
  const auto function = js.script(kAsyncPlugin).get<Function>("plain");
  Module module = js.module("host:x");
  std::jthread([&] {
    EXPECT_THROW(js.poll(), UsageError);
    EXPECT_THROW(js.eval(""), UsageError);
    EXPECT_THROW(function(), UsageError);
    EXPECT_THROW(module.constant("x", 1), UsageError);
  }).join();
  EXPECT_EQ(function.call<int>(), 1);
}

TEST(Threads, EachRunsItsOwnRuntimesAndMayHandThemOverToDie) {
  std::array<std::unique_ptr<TestRuntime>, 4> runtimes;
  {
    std::vector<std::jthread> threads;
    threads.reserve(runtimes.size());
    for (auto& js : runtimes) {
      threads.emplace_back([&js] {
        js = std::make_unique<TestRuntime>();
        js->script("let n = 0; const timer = setInterval(() => ++n === 1000 && console.log(n, !timer.close()), 1)");
        js->run();
      });
    }
  }
  for (const auto& js : runtimes) {
    EXPECT_THAT(js->trace(), ElementsAre("1000 false"));
  }
}

TEST(Threads, PostsFromManyArriveOnceAndInOrder) {
  constexpr int kPosts = 2000;
  TestRuntime js(on_clock(Clock::real));
  std::array<int, 3> received{};
  std::vector<std::jthread> threads;
  threads.reserve(received.size());
  for (int& count : received) {
    threads.emplace_back([&js, &count, hold = js.keep_alive("poster")]() mutable {
      for (int index = 0; index < kPosts; ++index) {
        js.post([&count, owned = std::make_unique<int>(index)] { count += count == *owned ? 1 : 0; });
      }
      hold.reset();
    });
  }
  js.run();
  EXPECT_THAT(received, testing::Each(kPosts));
}

}  // namespace
}  // namespace tickloop::test
