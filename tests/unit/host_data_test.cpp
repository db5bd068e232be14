// Shared memory, a script's own objects, and the conversions beyond JSON.

#include <numeric>
#include <thread>
#include <unordered_set>

#include "host_fixture.hpp"

namespace tickloop::test::data {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

enum class Team : std::uint8_t { red, blue = 5 };

template <class T>
struct Boxed {
  T content;
};

}  // namespace
}  // namespace tickloop::test::data

/// A host's own partial specialisation takes the place of tickloop's.
template <class T>
struct tickloop::Convert<std::shared_ptr<tickloop::test::data::Boxed<T>>> {
  using Boxed = test::data::Boxed<T>;
  static std::shared_ptr<Boxed> from(const Value& value) { return std::make_shared<Boxed>(Boxed{value.get<T>("in")}); }
  static Value to(const std::shared_ptr<Boxed>& box) { return Value::Object{{"out", box->content}}; }
};

namespace tickloop::test::data {
namespace {

class HostData : public HostFixture {};

TEST_F(HostData, ASpanViewsATypedArray) {
  host.def("total", [](std::span<const float> values) { return std::accumulate(values.begin(), values.end(), 0.0); });
  host.def("fill", [](std::span<std::int16_t> values) { std::ranges::fill(values, 7); });
  host.def("three", [](std::optional<std::span<const double, 3>> values) { return values ? values->back() : -1; });
  host.def("same", [](std::span<const float> values) { return values; });
  EXPECT_EQ(result_of("[host.total(new Float32Array([1, 2, 4]).subarray(1)), host.total(new Float32Array())]"),
            "[6,0]");
  EXPECT_EQ(run("const a = new Int16Array(3); host.fill(a.subarray(0, 2)); host.fill(a.subarray(0, 0));"
                "return [[...a], a.buffer.transfer().byteLength, a.length]"),
            "[[7,7,0],6,0]");
  EXPECT_EQ(result_of("[host.three(), host.three(Float64Array.of(1, 2, 3)), host.same(Float32Array.of(5))]"),
            R"([-1,3,{"0":5}])");
  EXPECT_EQ(result_of("host.total(new Int32Array(1))"),
            "TypeError: total(): argument 1 must be a Float32Array, not an Int32Array");
  EXPECT_THAT(result_of("host.total([1])"), HasSubstr("must be a Float32Array, not an array"));
  EXPECT_THAT(result_of("host.three(new Float64Array(2))"), HasSubstr("argument 1 must be a Float64Array of length 3"));
}

TEST_F(HostData, ASpanOutlastsWhateverScriptDoesDuringTheCall) {
  host.def("after", [](std::span<float> values, const Function& meanwhile) {
    meanwhile();
    return ++values.back();
  });
  host.def("size", [](std::span<const float> values, const Value&) { return values.size(); });
  for (const std::string size : {"4", "1e6"}) {
    EXPECT_EQ(run("const a = new Float32Array(" + size +
                  ").fill(1);"
                  "return [host.after(a, () => { try { a.buffer.transfer(); } catch {} gc(); }), a.at(-1)]"),
              "[2,2]");
  }
  EXPECT_EQ(run("const b = new ArrayBuffer(1e6, { maxByteLength: 1e6 }); const a = new Float32Array(b);"
                "return [host.after(a, () => {}), a.at(-1), host.after(a, () => b.resize(0))]"),
            "[1,1,2]");
  EXPECT_EQ(run("const a = new Float32Array(9); return host.size(a, { get x() { a.buffer.transfer(); } })"), "0");
}

TEST_F(HostData, ASharedArrayIsOneMemoryAndOneTypedArray) {
  SharedArray<float> positions(1000);
  host.constant("positions", positions).def("get", [positions] { return positions; });
  host.def("is", [&](const SharedArray<float>& other) { return other == positions; });
  host.def("isAt", [&](std::span<const float> other) { return other.data() == positions.data(); });
  host.constant("ids", SharedArray<std::uint64_t>(1)).constant("none", SharedArray<double>(0));
  positions.span()[1] = 2;
  EXPECT_EQ(run("const p = host.positions; p[0] = p[1] + 1; try { p.buffer.transfer(); } catch {}"
                "return [p instanceof Float32Array, p.length, p === host.get(), host.is(p), host.isAt(p),"
                "typeof host.ids[0], host.none.buffer.detached]"),
            R"([true,1000,true,true,true,"bigint",false])");
  EXPECT_EQ(positions[0], 3);
  EXPECT_THAT(result_of("host.is(new Float32Array(1))"), HasSubstr("a Float32Array that the host has shared"));
  EXPECT_THAT(result_of("host.is(host.none)"), HasSubstr("must be a Float32Array, not a Float64Array"));
  EXPECT_THROW(SharedArray<double>(std::size_t{1} << 61U), std::length_error);
}

TEST_F(HostData, SharedMemoryLastsWhileEitherSideHasIt) {
  std::optional<SharedArray<std::int32_t>> numbers(4);
  {
    TestRuntime brief;
    brief.script("exports.set = (a) => { a[3] = 9; }").call("set", *numbers);
  }
  js.script("exports.keep = (a) => { globalThis.kept = a.subarray(2); }").call("keep", *numbers);
  numbers.reset();
  js.script("gc(); gc(); console.log(kept.join())");
  EXPECT_THAT(js.trace(), ElementsAre("0,9"));
}

TEST_F(HostData, AScriptObjectIsTheObjectItself) {
  const Exports plugin = js.script(R"(
    exports.Counter = class { #total; constructor(start) { this.#total = start; } add(n) { return this.#total += n; } };
    exports.counter = Object.assign(new exports.Counter(1), { label: "a", inner: new Map() });
    exports.frozen = Object.freeze({});
    exports.isIt = (object) => object === exports.counter;
    exports.later = async () => [exports.counter];
    exports.nothing = undefined;
  )");
  const auto counter = plugin.get<ScriptObject>("counter");
  EXPECT_EQ(counter.call<int>("add", 2), 3);
  counter.set("label", "b");
  counter.set("twice", [](int number) { return 2 * number; });
  EXPECT_EQ(counter.get<std::string>("label"), "b");
  EXPECT_EQ(counter.call<int>("twice", 4), 8);
  EXPECT_EQ(counter.get<ScriptObject>("inner").get<int>("size"), 0);
  EXPECT_THAT(counter.keys(), ElementsAre("label", "inner", "twice"));
  EXPECT_TRUE(counter.has("add") && !counter.has("absent") && plugin.call<bool>("isIt", counter));
  EXPECT_THAT(plugin.call<Future>("later").get<std::vector<ScriptObject>>(), ElementsAre(counter));
  EXPECT_EQ(plugin.construct("Counter", 10).call<int>("add", 1), 11);
  EXPECT_EQ(plugin.get<Function>("Counter").construct(20).call<int>("add", 1), 21);
  EXPECT_EQ(plugin.get<std::optional<ScriptObject>>("nothing"), std::nullopt);

  EXPECT_EQ(error_from([&] { plugin.get<ScriptObject>("frozen").set("x", 1); }).name(), "TypeError");
  EXPECT_THAT([&] { counter.call("label"); },
              testing::ThrowsMessage<ConversionError>(HasSubstr(".label must be a function, not a string")));
  EXPECT_THAT([&] { plugin.construct("isIt"); }, testing::ThrowsMessage<ConversionError>(HasSubstr("must be a class")));
  js.stop();
  EXPECT_EQ(error_from([&] { counter.call("add", 1); }).code(), "ERR_SCRIPT_ENDED");
}

TEST_F(HostData, HasTellsAMissingExportFromAnUndefinedOne) {
  for (const Exports& plugin : {js.eval("export let nothing;"), js.script("exports.nothing = undefined")}) {
    EXPECT_TRUE(plugin.has("nothing"));
    EXPECT_FALSE(plugin.has("absent") || plugin.has("toString"));
  }
}

TEST_F(HostData, FunctionsAreEqualIfTheyAreTheSameFunction) {
  std::unordered_set<Function> listeners;
  host.def("on", [&](const Function& listener) { listeners.insert(listener); });
  host.def("off", [&](const Function& listener) { return listeners.erase(listener); });
  EXPECT_EQ(
      run("const f = () => {}; host.on(f); host.on(f); host.on(() => {}); gc(); return [host.off(f), host.off(f)]"),
      "[1,0]");
  EXPECT_EQ(listeners.size(), 1);

  // The first handle's release is still in the post when the second is made.
  const Exports plugin = js.script("exports.f = () => 1");
  std::thread([first = plugin.get<Function>("f")]() mutable { first = {}; }).join();
  const auto second = plugin.get<Function>("f");
  js.poll();
  EXPECT_EQ(second, plugin.get<Function>("f"));
  EXPECT_EQ(second.call<int>(), 1);
}

TEST_F(HostData, AMovedFromHandleThrows) {
  const auto moved_from = [](auto handle, auto use) {
    const auto other = std::move(handle);
    EXPECT_THROW(use(handle), UsageError);  // NOLINT(bugprone-use-after-move)
  };
  const Exports plugin = js.script("exports.f = () => {}");
  const auto function = plugin.get<Function>("f");
  moved_from(function, [](auto& handle) { handle(); });
  moved_from(function, [](auto& handle) { handle.post(); });
  moved_from(function, [&](auto& handle) { function(handle); });
  moved_from(plugin, [](auto& handle) { handle.call("f"); });
  moved_from(plugin, [](auto& handle) { return handle.loaded(); });
  moved_from(plugin.get<ScriptObject>("f"), [](auto& handle) { handle.set("x", 1); });
  moved_from(plugin.loaded(), [](auto& handle) { handle.get(); });
  moved_from(Promise(), [](auto& handle) { handle.resolve(); });
  moved_from(Promise(), [&](auto& handle) { function(handle); });
  moved_from(host, [](auto& handle) { handle.constant("x", 1); });
  moved_from(SharedArray<float>(1), [](auto& handle) { return handle.span(); });
}

TEST_F(HostData, EnumerationsAreNumbersAndAreCheckedOnceExported) {
  echo<std::vector<Team>>("teams");
  EXPECT_EQ(result_of("host.teams([5, 6])"), "[5,6]");
  EXPECT_THAT(result_of("host.teams([256])"), HasSubstr("an integer from 0 to 255"));
  host.enumeration<Team>("Team", {{"red", Team::red}, {"blue", Team::blue}});
  EXPECT_EQ(result_of("[host.Team, host.Team[5], host.teams([host.Team.blue])]"), R"([{"red":0,"blue":5},"blue",[5]])");
  EXPECT_EQ(result_of("host.teams([0, 6])"), "TypeError: teams(): argument 1 at [1] must be a member of Team, not 6");
}

TEST_F(HostData, ArraysTuplesAndVariants) {
  echo<std::array<int, 2>>("array");
  echo<std::tuple<std::string, std::pair<bool, BigInt64>, ScriptObject>>("tuple");
  host.def("which", [](const std::variant<std::monostate, int, double, std::vector<int>, ScriptObject>& choice) {
    return choice.index();
  });
  echo<std::variant<int, std::string>>("either");
  echo<std::shared_ptr<Boxed<int>>>("boxed");
  EXPECT_EQ(result_of("host.array([1, 2])"), "[1,2]");
  EXPECT_THAT(result_of("host.array([1, 2, 3])"), HasSubstr("must be an array of length 2, not one of length 3"));
  EXPECT_EQ(run("const [a, [b, c], d] = host.tuple(['a', [true, 1n], Math]); return [a, b, c === 1n, d === Math]"),
            R"(["a",true,true,true])");
  EXPECT_THAT(result_of("host.tuple(['a', [1, 1n], {}])"), HasSubstr("at [1][0] must be a boolean"));
  EXPECT_EQ(result_of("[null, 1, 1.5, [1], new Map()].map((value) => host.which(value))"), "[0,1,2,3,4]");
  EXPECT_EQ(result_of("[host.either(1), host.either('a'), host.boxed({ in: 1 })]"), R"([1,"a",{"out":1}])");
  EXPECT_THAT(result_of("host.either(true)"), HasSubstr("must be a number or a string, not a boolean"));
}

TEST_F(HostData, DurationsAreMilliseconds) {
  host.def("ticks", [](std::chrono::nanoseconds duration) { return duration.count(); }).constant("hour", 1h);
  echo<std::chrono::duration<double>>("seconds");
  echo<std::chrono::milliseconds>("whole");
  EXPECT_EQ(result_of("[host.ticks(1.5), host.hour, host.seconds(250), host.whole(16.7)]"), "[1500000,3600000,250,17]");
  for (const std::string bad : {"NaN", "Infinity", "1e13", "'1'"}) {
    EXPECT_THAT(result_of("host.ticks(" + bad + ")"), HasSubstr("TypeError: ticks(): argument 1 must be a number"));
  }
}

TEST_F(HostData, BigIntsKeepEveryDigit) {
  echo<BigInt64>("signed");
  echo<BigUint64>("unsigned");
  EXPECT_EQ(result_of("[host.signed(-(2n ** 63n)), host.unsigned(2n ** 64n - 1n)].map(String)"),
            R"(["-9223372036854775808","18446744073709551615"])");
  for (const std::string bad : {"signed(2n ** 63n)", "unsigned(-1n)", "unsigned(2n ** 64n)", "signed(1)"}) {
    EXPECT_THAT(result_of("host." + bad), HasSubstr("argument 1 must be a bigint")) << bad;
  }
  EXPECT_EQ(js.script("exports.f = async () => 2n ** 60n").call<Future>("f").get<BigInt64>(), std::int64_t{1} << 60U);
}

TEST_F(HostData, AReturnedFunctionIsReleasedOnceCollected) {
  const auto step = std::make_shared<int>(2);
  host.def("adder", [&]() -> std::function<int(int)> { return [step](int number) { return number + *step; }; });
  host.def("none", [] { return std::function<void()>(); });
  EXPECT_EQ(result_of("[host.adder()(1), host.adder().length, host.none()]"), "[3,1,null]");
  EXPECT_THAT(result_of("host.adder()('1')"), HasSubstr("TypeError: anonymous(): argument 1 must be a number"));
  run("for (let i = 0; i < 200; i++) host.adder(); gc();");
  EXPECT_LT(step.use_count(), 10);
}

TEST_F(HostData, APromiseArrivesAsAFuture) {
  std::vector<Future> futures;
  host.def("watch", [&](Future future) { futures.push_back(std::move(future)); });
  run("host.watch(new Promise((resolve) => setTimeout(resolve, 50, 4))); host.watch(Promise.reject(new Error('no')));");
  EXPECT_EQ(futures.at(0).get<int>(), 4);
  EXPECT_EQ(error_from([&] { futures.at(1).get(); }).message(), "no");
  EXPECT_THAT(js.errors(), testing::IsEmpty());
  EXPECT_THAT(result_of("host.watch(4)"), HasSubstr("must be a promise, not a number"));
}

TEST(DirectCalls, ShareOneEntryWithoutEscapingTheTimeLimit) {
  Options options = on_clock(Clock::manual);
  options.max_callback_time = 200ms;
  TestRuntime js(options);
  const auto spin = js.script("exports.spin = (forever) => { while (forever); }").get<Function>("spin");
  spin(false);
  std::this_thread::sleep_for(30ms);  // The watchdog's alarm goes off with no script running.
  spin(false);
  EXPECT_EQ(js.usage().calls_into_script, 2);
  EXPECT_EQ(error_from([&] { spin(true); }).code(), "ERR_SCRIPT_ENDED");
  EXPECT_EQ(js.errors().at(0).code(), "ERR_CALLBACK_TIME_LIMIT");
}

TEST_F(HostData, CallsLeaveAFinishedScriptFinishedAndDropWhatHoldsNothing) {
  const Exports plugin = js.script(R"(
    exports.tick = () => process.nextTick(console.log, "tick");
    exports.idle = () => { setTimeout(console.log, 1, "dropped").unref(); setImmediate(console.log, "too").unref(); };
    exports.wake = () => { setTimeout(console.log, 5, "woken"); };
  )");
  js.run();
  for (const char* const name : {"tick", "tick", "idle", "tick"}) {
    plugin.call<void>(name);
    EXPECT_EQ(js.exit_reason(), ExitReason::out_of_work);
  }
  plugin.call<void>("wake");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("tick", "tick", "tick", "woken"));
}

TEST_F(HostData, ACallTakesAnyNumberOfArguments) {
  const Exports plugin = js.script("exports.join = (...parts) => parts.join('')");
  EXPECT_EQ(plugin.call<std::string>("join", "aa", 1, 2, 3, 4, 5, 6, 7, std::vector{8}, "zz"), "aa12345678zz");
}

}  // namespace
}  // namespace tickloop::test::data
