// What the embedding API promises about lifetimes, identity and limits, at the edges.

#include "host_fixture.hpp"

namespace tickloop::test::guarantees {
namespace {

struct Point {
  double x = 0;
};

}  // namespace
}  // namespace tickloop::test::guarantees

template <>
struct tickloop::Convert<tickloop::test::guarantees::Point> {
  static test::guarantees::Point from(const Value& value) { return {value.get<double>("x")}; }
};

template <>
struct tickloop::Convert<tickloop::test::guarantees::Point*> {
  static test::guarantees::Point* from(const Value& /*value*/) { return nullptr; }
};

namespace tickloop::test::guarantees {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Part {};
struct Unit {
  Part part;
};
enum class Side { left, right };

static_assert(detail::kIsView<std::optional<std::string_view>> && detail::kIsView<std::vector<Unit*>>);
static_assert(detail::kIsView<std::map<std::string, std::pair<int, std::array<std::string_view, 2>>>>);
static_assert(detail::kIsView<std::tuple<int, std::variant<int, std::span<const std::byte>>>>);
static_assert(!detail::kIsView<std::vector<std::string>> && !detail::kIsView<std::function<void(std::string_view)>>);
static_assert(!detail::kIsView<Point*> && !detail::kIsView<std::vector<Point*>>, "the host's Convert decides");

class HostGuarantees : public HostFixture {
 protected:
  HostGuarantees() {
    host.type<Part>("Part").constructor<>();
    host.enumeration<Side>("Side", {{"left", Side::left}, {"right", Side::right}});
  }

  template <class Argument>
  void define_survival(std::string_view name) {
    host.def(name, [this](const Argument& /*argument*/, const Function& meanwhile) {
      const std::weak_ptr<Unit> watch = owned;
      meanwhile();
      return !watch.expired();
    });
  }

  template <class... Choices>
  void define_choice(std::string_view name) {
    host.def(name, [](const std::variant<Choices...>& choice) { return choice.index(); });
  }

  Type<Unit> units = host.type<Unit>("Unit").property("part", &Unit::part);
  std::shared_ptr<Unit> owned;
};

TEST_F(HostGuarantees, AnObjectInsideAnArgumentLastsForTheCall) {
  std::weak_ptr<Unit> watch;
  host.def("own", [&] { return watch = owned = std::make_shared<Unit>(); }).def("destroy", [&] { owned.reset(); });
  define_survival<std::vector<Unit*>>("list");
  define_survival<std::optional<Unit*>>("optional");
  define_survival<std::map<std::string, Part*>>("record");
  define_survival<std::variant<std::vector<Part*>, std::vector<Unit*>>>("choice");
  for (const std::string call : {"list([unit]", "optional(unit", "record({ a: unit.part }", "choice([unit]"}) {
    EXPECT_EQ(run("const unit = host.own(); return host." + call + ", () => host.destroy())"), "true") << call;
    EXPECT_TRUE(watch.expired()) << call;
  }
}

TEST_F(HostGuarantees, ALoanThatEndsWhileArgumentsAreReadIsRefused) {
  Unit unit;
  Loan loan = host.lend(unit);
  host.def("unit", [&] { return &unit; }).def("end", [&] { loan.reset(); });
  host.def("use", [](const std::vector<Unit*>& list, const Value& /*later*/) { return list.size(); });
  EXPECT_EQ(result_of("host.use([host.unit()], {})"), "1");
  EXPECT_THAT(result_of("host.use([host.unit()], { get x() { host.end() } })"), HasSubstr("has been destroyed"));
}

TEST_F(HostGuarantees, AViewOfAResultLastsAsLongAsItsFuture) {
  const auto text = js.script("exports.f = async () => 'x'.repeat(99)").call<Future>("f");
  const auto view = text.get<std::string_view>();
  EXPECT_EQ(view, std::string(99, 'x'));
}

TEST_F(HostGuarantees, AMovedFromValueCannotCross) {
  const Exports plugin = js.script("exports.f = () => {}");
  for (Value value :
       {plugin.get("f"), Value(Promise()), Value(std::make_shared<Part>()), Value(SharedArray<float>(1))}) {
    const Value other = std::move(value);
    EXPECT_THROW(plugin.call<void>("f", value), UsageError);  // NOLINT(bugprone-use-after-move)
  }
}

TEST_F(HostGuarantees, AVariantIsTheFirstChoiceThatFits) {
  using Parts = std::vector<std::shared_ptr<Part>>;
  using Units = std::vector<std::shared_ptr<Unit>>;
  define_choice<Side, int, double>("side");
  define_choice<Units, Parts>("lists");
  define_choice<Point, ScriptObject>("custom");
  define_choice<std::array<int, 2>, std::array<BigInt64, 2>>("pair");
  define_choice<std::vector<float>, ScriptObject>("floats");
  define_choice<std::string, std::optional<std::variant<Side, int>>>("nested");
  EXPECT_EQ(result_of("[1, 7, 1.5].map((value) => host.side(value))"), "[0,1,2]");
  EXPECT_EQ(result_of("[host.lists([]), host.lists([new host.Part()])]"), "[0,1]");
  EXPECT_EQ(result_of("[{ x: 1 }, { y: 1 }, new Map()].map((value) => host.custom(value))"), "[0,1,1]");
  EXPECT_EQ(result_of("[host.pair([1, 2]), host.pair([1n, 2n])]"), "[0,1]");
  EXPECT_EQ(result_of("[new Float32Array(1), ['a'], new Uint8Array(1)].map((value) => host.floats(value))"), "[0,1,1]");
  EXPECT_EQ(result_of("[host.nested('a'), host.nested(7)]"), "[0,1]");
  EXPECT_THAT(result_of("host.lists([1n])"), HasSubstr("at [0] must be an instance of Part"));
  EXPECT_THAT(result_of("host.side('a')"), HasSubstr("must be a number, not a string"));
}

TEST_F(HostGuarantees, ASubclassSurvivesAFactoryThatShowsTheObjectToScript) {
  units.constructor([](const Function& announce) {
    auto unit = std::make_shared<Unit>();
    announce(unit);
    return unit;
  });
  EXPECT_EQ(run("class Mine extends host.Unit {} let seen; const mine = new Mine((unit) => { seen = unit });"
                "return [mine instanceof Mine, mine === seen, new host.Unit(() => {}) instanceof Mine]"),
            "[true,true,false]");
}

TEST_F(HostGuarantees, AMemberKeepsWhatScriptPutOnIt) {
  std::vector<std::shared_ptr<Unit>> all{std::make_shared<Unit>(), std::make_shared<Unit>()};
  host.def("all", [all] { return all; });
  run("for (const unit of host.all()) unit.part.tag = 1");
  EXPECT_EQ(run("gc(); gc(); return host.all().map((unit) => unit.part.tag)"), "[1,1]");
}

TEST(ConsoleRejection, IsShownAndDoesNotEndTheScript) {
  for (const char* line : {"[1].forEach(async () => typo)", "void Promise.reject('typo')",
                           "void (async () => { await new Promise((go) => setTimeout(go, 5)); typo })()",
                           "await new Promise((go) => setTimeout(go, 5)); void (async () => typo)()",
                           "void new Promise((go) => setTimeout(go, 5)).then(() => typo)"}) {
    SCOPED_TRACE(line);
    TestRuntime js;
    js.script(
        "process.removeAllListeners('warning').on('warning', (w) => console.log(w.name, /typo/.test(w.message)))");
    js.eval_line(line).get<void>();
    EXPECT_EQ(js.run(), 0);
    EXPECT_THAT(js.trace(), ElementsAre("UnhandledPromiseRejectionWarning true"));
  }
}

TEST(ConsoleRejection, DoesNotExcuseTheScriptsOwn) {
  TestRuntime js;
  js.script("setTimeout(async () => typo, 5)");
  js.eval_line("1").get<void>();
  EXPECT_EQ(js.run(), 1);
}

Options with_small_heap() {
  Options options = on_clock(Clock::simulated);
  options.max_heap = 16 << 20;
  options.expose_gc = true;
  return options;
}

TEST(HeapGrowth, ABufferThatGrowsCounts) {
  for (const auto& [make, grow] :
       {std::pair<std::string, std::string>("new ArrayBuffer(8, { maxByteLength: 1e9 })", "kept.resize(1e8)"),
        {"new ArrayBuffer(8, { maxByteLength: 1e9 })", "kept.resize(kept.byteLength + 1e6)"},
        {"new SharedArrayBuffer(8, { maxByteLength: 1e9 })", "kept.grow(kept.byteLength + 1e6)"},
        {"new WebAssembly.Memory({ initial: 1 })", "kept.grow(16)"}}) {
    SCOPED_TRACE(make + grow);
    TestRuntime js(with_small_heap());
    std::string script = "globalThis.kept = " + make;
    js.script(script.append("; gc(); for (let n = 1; n < 30; n++) setTimeout(() => ").append(grow).append(", n)"));
    EXPECT_EQ(js.run(), 1);
    EXPECT_EQ(js.errors().at(0).code(), "ERR_HEAP_LIMIT");
  }
}

TEST(HeapGrowth, ABufferThatShrinksAgainDoesNot) {
  TestRuntime js(with_small_heap());
  js.script(
      "const kept = new ArrayBuffer(8, { maxByteLength: 1e9 });"
      "for (let n = 1; n < 40; n++) setTimeout(() => kept.resize(n % 2 * 4e6), n)");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.errors(), IsEmpty());
}

TEST(HeapGrowth, IsTheCauseThatLoadedGives) {
  for (const std::string start : {"", "export {};", "await new Promise((go) => setTimeout(go, 5));"}) {
    TestRuntime js(with_small_heap());
    js.add_source("plugin.js", start + "globalThis.kept = new ArrayBuffer(1e8)");
    const Exports plugin = js.load("plugin.js");
    EXPECT_EQ(error_from([&] { plugin.loaded().get(); }).code(), "ERR_HEAP_LIMIT") << start;
  }
}

}  // namespace
}  // namespace tickloop::test::guarantees
