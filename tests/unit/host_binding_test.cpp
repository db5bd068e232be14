// Values, functions and exceptions, in both directions.

#include "host_fixture.hpp"

struct Point {
  double x;
  double y;
};

template <>
struct tickloop::Convert<Point> {
  static Point from(const Value& value) { return {value.get<double>("x"), value.get<double>("y")}; }
  static Value to(const Point& point) { return Value::Object{{"x", point.x}, {"y", point.y}}; }
};

namespace tickloop::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Binding : public HostFixture {};

TEST_F(Binding, IsImportedByName) {
  host.def("add", [](double a, double b) { return a + b; }).constant("version", 3);
  js.eval(
      "import { add, version } from 'host:test'; const sum: number = add(1, 2);"
      "console.log(sum, version, add.name, add.length);");
  EXPECT_THAT(js.trace(), ElementsAre("3 3 add 2"));
}

TEST_F(Binding, ConvertsBySignature) {
  echo<bool>("flag");
  echo<std::string_view>("text");
  echo<std::int64_t>("big");
  echo<std::optional<float>>("maybe");
  echo<std::map<std::string, std::vector<int>>>("table");
  echo<std::vector<std::uint8_t>>("bytes");
  echo<std::vector<Point>>("points");
  EXPECT_EQ(result_of("[host.flag(true), host.text('é\\0😀'), host.big(-(2 ** 53) + 1)]"),
            R"([true,"é\u0000😀",-9007199254740991])");
  EXPECT_EQ(result_of("[host.maybe(0.5), typeof host.maybe(), typeof host.maybe(null)]"),
            R"([0.5,"undefined","undefined"])");
  EXPECT_EQ(result_of("host.table({ b: [1], a: new Int32Array([2, 3]) })"), R"({"a":[2,3],"b":[1]})");
  EXPECT_EQ(result_of("[...host.bytes(new Uint8Array([1, 2, 3]).subarray(1)), ...host.bytes(Buffer.from('a')),"
                      " ...host.bytes(new ArrayBuffer(1)), ...host.bytes(new Uint8Array(0))]"),
            "[2,3,97,0]");
  EXPECT_EQ(result_of("host.points([{ y: 2, x: 1 }])"), R"([{"x":1,"y":2}])");
}

TEST_F(Binding, CopiesJsonWithItsOrderAndOddKeys) {
  echo<Value>("any");
  EXPECT_EQ(result_of(R"(host.any(JSON.parse('{"z":[null,{}],"__proto__":{"a":1}}')))"),
            R"({"z":[null,{}],"__proto__":{"a":1}})");
  EXPECT_EQ(result_of("host.any(new Date(0))"), R"("1970-01-01T00:00:00.000Z")");
  EXPECT_EQ(result_of("host.any({ f: Math.abs }).f === Math.abs"), "true");
}

TEST_F(Binding, WrongArgumentNamesFunctionAndParameter) {
  host.def("add", [](double a, double b) { return a + b; });
  host.def("draw", [](std::uint8_t, const std::vector<Point>&) {}, {"shade", "points"});
  EXPECT_EQ(result_of("host.add(1, '2')"), "TypeError: add(): argument 2 must be a number, not a string");
  EXPECT_EQ(result_of("host.add()"), "TypeError: add(): argument 1 must be a number, not undefined");
  for (const std::string bad : {"256", "-1", "1.5", "NaN"}) {
    EXPECT_THAT(result_of("host.draw(" + bad + ", [])"),
                HasSubstr("TypeError: draw(): argument 1 (shade) must be an integer from 0 to 255, not "));
  }
  EXPECT_EQ(result_of("host.draw(0, [{ x: 0, y: 0 }, { x: 0 }])"),
            "TypeError: draw(): argument 2 (points) at [1].y must be a number, not undefined");
}

TEST_F(Binding, RefusesWhatACopyWouldLoseOrNeverFinish) {
  echo<Value>("any");
  host.def("huge", [] { return std::uint64_t{1} << 60U; });
  EXPECT_THAT(result_of("host.any({ a: new Map() })"), HasSubstr("at .a must be data that can be copied, not an inst"));
  EXPECT_THAT(result_of("host.any(1n)"), HasSubstr("not a bigint"));
  EXPECT_THAT(result_of("host.any(globalThis.loop = [], loop.push(loop))"), HasSubstr("not a circular reference"));
  EXPECT_THAT(result_of("host.any(JSON.parse('['.repeat(200) + ']'.repeat(200)))"), HasSubstr("more than 128 deep"));
  EXPECT_THAT(result_of("host.any(new Array(4e9))"), HasSubstr("more than 4194304 values"));
  EXPECT_THAT(result_of("host.huge()"), HasSubstr("huge(): a value must be an integer"));
}

TEST_F(Binding, RefusesClashingDefinitions) {
  host.def("once", [owned = std::make_unique<int>(7)] { return *owned; });
  EXPECT_THROW(host.constant("once", 1), UsageError);
  EXPECT_THROW(host.def("named", [](int) {}, {"a", "b"}), UsageError);
  EXPECT_EQ(result_of("host.once()"), "7");
}

TEST_F(Binding, HostExceptionsReachScriptWithAStack) {
  host.def("fail", [] { throw std::runtime_error("no disk"); });
  host.def("range", [] { throw std::out_of_range("too far"); });
  host.def("coded", [] { throw Error({.name = "SaveError", .message = "full", .code = "E_FULL"}); });
  host.def("odd", [] { throw 1; });
  EXPECT_EQ(result_of("host.range()"), "RangeError: too far");
  EXPECT_EQ(result_of("host.coded()"), "SaveError: full");
  EXPECT_THAT(result_of("host.odd()"), HasSubstr("not a std::exception"));

  js.eval("import { fail } from 'host:test';\nfunction save() { fail(); }\nsave();", {.name = "save.ts"});
  EXPECT_EQ(js.errors().at(0).message(), "no disk");
  EXPECT_THAT(js.errors().at(0).stack(), HasSubstr("at save (save.ts:2:"));
}

TEST_F(Binding, ScriptExceptionsReachTheHostAndEndNothing) {
  const Exports plugin = js.eval("\nexport function bad(): void { throw new TypeError('nope'); }", {.name = "p.ts"});
  const Error error = error_from([&] { plugin.call("bad"); });
  EXPECT_STREQ(error.what(), "TypeError: nope");
  EXPECT_THAT(error.stack(), HasSubstr("at bad (p.ts:2:"));
  EXPECT_EQ(error.line(), 2);
  EXPECT_THAT(js.errors(), IsEmpty());
  EXPECT_EQ(js.exit_status(), std::nullopt);
}

TEST_F(Binding, AnExceptionThatCrossesTwiceIsTheSameValue) {
  host.def("twice", [](const std::function<int(int)>& step) { return step(step(1)); });
  EXPECT_EQ(result_of("host.twice((n) => n * 3)"), "9");
  EXPECT_EQ(result_of("(() => { const thrown = {}; try { host.twice(() => { throw thrown; }); }"
                      " catch (caught) { return caught === thrown; } })()"),
            "true");
  EXPECT_THAT(result_of("(function again() { return host.twice(again); })()"), HasSubstr("RangeError"));
}

TEST_F(Binding, OnlyTheOutermostCallEndsInACheckpoint) {
  host.def("now", [](const Function& callback) { callback(); });
  const Exports plugin = js.script(R"(exports.go = () => {
    require("host:test").now(() => { queueMicrotask(() => console.log("job")); process.nextTick(console.log, "tick"); });
    console.log("returned");
  })");
  plugin.call<void>("go");
  EXPECT_THAT(js.trace(), ElementsAre("returned", "tick", "job"));
}

TEST_F(Binding, ExportsAreLiveAndOutlastTheRun) {
  const Exports plugin = js.eval(
      "export let count = 0; export const add = (n: number) => (count += n);"
      "export const later = () => { setTimeout(add, 5, 10); };"
      "setTimeout(add, 5, 1); process.exitCode = 3;");
  EXPECT_EQ(plugin.call<int>("add", 2), 2);
  EXPECT_EQ(js.run(), 3);
  EXPECT_EQ(plugin.get<int>("count"), 3);
  EXPECT_EQ(js.exit_status(), 3);
  plugin.call("later");
  EXPECT_EQ(js.run(), 0);
  EXPECT_EQ(plugin.get("count"), Value(13));
  EXPECT_THAT([&] { plugin.call("absent"); },
              testing::ThrowsMessage<ConversionError>(HasSubstr(".absent must be a function, not undefined")));
}

}  // namespace
}  // namespace tickloop::test
