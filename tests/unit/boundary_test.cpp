// The binding layer, as a built-in uses it: what crosses, what is refused, and what TypeScript is told.

#include <numeric>

#include "boundary/callback.hpp"
#include "boundary/class.hpp"
#include "engine/heap.hpp"
#include "test_runtime.hpp"

namespace tickloop::boundary {
namespace {

using testing::HasSubstr;

enum class Corner { top_left, bottom_right };

struct Box {
  int width = 0;
  std::optional<std::string> title;

  static constexpr auto kScriptName = "Box";
  static void fields(auto field) {
    field("width", &Box::width);
    field("title", &Box::title);
  }
};

struct Tally {
  static constexpr auto kClassName = "Tally";
  int add(int more) { return total += more; }
  int total = 0;
};

struct Stranger {
  static constexpr auto kClassName = "Stranger";
};

/// A context whose global `native` is the binding.
class Bench {
 public:
  explicit Bench(const std::function<void(Binding&)>& define) {
    const engine::Context::Scope scope(context_);
    Binding binding(context_, Binding::Purpose::declaring);
    define(binding);
    context_.global().set("native", binding.exports());
    declarations = binding.declarations("native:bench");
  }

  /// The expression's value as JSON, or what it throws.
  std::string run(const std::string& expression) {
    const engine::Context::Scope scope(context_);
    const std::string source = "try { String(JSON.stringify(" + expression + ")) } catch (error) { String(error) }";
    return context_.evaluate(source, "test.js").to_string();
  }

  std::string declarations;

 private:
  engine::Context context_;
};

TEST(Boundary, NothingIsCoercedAndAnErrorNamesTheArgument) {
  Bench bench([](Binding& binding) {
    binding.def("repeat", [](const std::string& text, std::uint8_t times) { return std::string(times, text.at(0)); });
  });
  EXPECT_EQ(bench.run("native.repeat('a', 3)"), R"("aaa")");
  EXPECT_THAT(bench.run("native.repeat(1, 3)"), HasSubstr("TypeError: repeat(): argument 1 must be a string"));
  for (const std::string times : {"'3'", "1.5", "256", "-1", "NaN", "undefined", "{ valueOf: () => 3 }"}) {
    EXPECT_THAT(bench.run("native.repeat('a', " + times + ")"), HasSubstr("repeat(): argument 2 must be")) << times;
  }
}

TEST(Boundary, RecordsUnionsAndEnumerationsCrossBothWays) {
  Bench bench([](Binding& binding) {
    binding.def("widen", [](std::vector<Box> boxes) {
      for (Box& box : boxes) {
        box.width *= 2;
      }
      return boxes;
    });
    binding.def("choice", [](const std::variant<std::string, double>& value) { return value.index(); });
    binding.def("opposite",
                [](Corner corner) { return corner == Corner::top_left ? Corner::bottom_right : Corner::top_left; });
  });
  EXPECT_EQ(bench.run("native.widen([{ width: 1 }, { width: 2, title: 'é' }])"),
            R"([{"width":2},{"width":4,"title":"é"}])");
  EXPECT_THAT(bench.run("native.widen([{ width: 1 }, { width: 'wide' }])"), HasSubstr("[1].width"));
  EXPECT_EQ(bench.run("[native.choice('a'), native.choice(1)]"), "[0,1]");
  EXPECT_EQ(bench.run("native.opposite('top_left')"), R"("bottom_right")");
  EXPECT_THAT(bench.run("native.opposite('middle')"), HasSubstr("TypeError"));
}

TEST(Boundary, ViewsAreTheScriptsOwnMemory) {
  Bench bench([](Binding& binding) {
    binding.def("count", [](std::span<std::int32_t> numbers) { std::iota(numbers.begin(), numbers.end(), 1); });
    binding.def("size", [](std::string_view text) { return text.size(); });
    binding.def("same", [](std::string_view first, std::string_view second) { return first.data() == second.data(); });
  });
  EXPECT_EQ(bench.run("(all = new Int32Array(4), native.count(all.subarray(1, 3)), [...all])"), "[0,1,2,0]");
  EXPECT_THAT(bench.run("native.count(new Float32Array(1))"), HasSubstr("TypeError: count(): argument 1"));
  EXPECT_EQ(bench.run("(text = 'x'.repeat(99), native.same(text, text))"), "true");
  EXPECT_EQ(bench.run("[native.size('é'), native.size('😀'), native.size('\\ud800')]"), "[2,4,3]");
}

TEST(Boundary, AClassChecksItsReceiverAndCanBeExtended) {
  Bench bench([](Binding& binding) {
    Class<Tally>(binding, [](int start) { return std::make_shared<Tally>(start); }).method("add", &Tally::add);
    const Class<Stranger> strangers(binding, [] { return std::make_shared<Stranger>(); });
    binding.def("totalOf", [](Tally& tally) { return tally.total; });
  });
  EXPECT_EQ(bench.run("new native.Tally(40).add(2)"), "42");
  EXPECT_EQ(bench.run("native.totalOf(new (class extends native.Tally {})(7))"), "7");
  EXPECT_THAT(bench.run("native.Tally(1)"), HasSubstr("without 'new'"));
  EXPECT_THAT(bench.run("new native.Tally(1).add('2')"), HasSubstr("Tally.add(): argument 1"));
  for (const std::string impostor : {"new native.Stranger()", "Object.create(new native.Tally(1))", "{}", "null"}) {
    EXPECT_THAT(bench.run("native.Tally.prototype.add.call(" + impostor + ", 1)"), HasSubstr("TypeError")) << impostor;
    EXPECT_THAT(bench.run("native.totalOf(" + impostor + ")"), HasSubstr("an instance of Tally")) << impostor;
  }
}

TEST(Boundary, ObjectsAreReleasedOnceCollectedAndAtTheLatestWithTheContext) {
  std::vector<std::weak_ptr<Tally>> made;
  const auto living = [&] { return std::ranges::count_if(made, [](const auto& tally) { return !tally.expired(); }); };
  {
    Bench bench([&](Binding& binding) {
      const Class<Tally> tallies(binding, [&] {
        auto tally = std::make_shared<Tally>();
        made.emplace_back(tally);
        return tally;
      });
      binding.def("collect", [&context = binding.context()] {
        engine::collect_garbage(context);
        context.instances().release_collected();
      });
    });
    bench.run("(kept = new native.Tally(), Array.from({ length: 999 }, () => new native.Tally()).length)");
    bench.run("native.collect()");
    // The collector scans the stack conservatively, so a few may stay.
    EXPECT_LT(living(), 100);
    EXPECT_FALSE(made.front().expired());
  }
  EXPECT_EQ(living(), 0);
}

TEST(Boundary, WhatACallbackThrowsPassesThroughUnchanged) {
  Bench bench([](Binding& binding) {
    binding.def("with7", [](const Callback<int>& callback) { return callback.call(7); });
    binding.def("fail", [] { throw std::runtime_error("out of paper"); });
  });
  EXPECT_EQ(bench.run("native.with7((seven) => seven * 6)"), "42");
  EXPECT_EQ(bench.run("native.with7((seven) => { throw seven; })"), "7");
  EXPECT_EQ(bench.run("native.fail()"), "Error: out of paper");
}

TEST(Boundary, AnyNumberOfFunctionsKeepTheirOwnBodies) {
  Bench bench([](Binding& binding) {
    for (int index = 0; index < 1000; ++index) {
      binding.def("f" + std::to_string(index), [index] { return index; });
    }
  });
  EXPECT_EQ(bench.run("Object.entries(native).filter(([name, f]) => name === 'f' + f()).length"), "1000");
}

TEST(Boundary, OneContextMayCallAnotherThatCallsItBack) {
  std::optional<Bench> first;
  Bench second([&](Binding& binding) { binding.def("ask", [&] { return first->run("native.name()"); }); });
  first.emplace([&](Binding& binding) {
    binding.def("name", [] { return 1; });
    binding.def("ask", [&] { return second.run("Number(native.ask()) + 10"); });
  });
  EXPECT_EQ(first->run("[Number(native.ask()), native.name()]"), "[11,1]");
}

TEST(Boundary, ASignatureGivesItsDeclaration) {
  const Bench bench([](Binding& binding) {
    binding.def("place", [](const Box&, Corner, std::optional<double>) { return OrError<Bytes>(); });
    Class<Tally>(binding, [](int start) { return std::make_shared<Tally>(start); }).method("add", &Tally::add);
  });
  for (const char* expected : {
           R"(place(a0: Box, a1: "top_left" | "bottom_right", a2?: number | undefined): Uint8Array | number)",
           "width: number;",
           "title?: string | undefined;",
           "const Tally: new (a0: number) => Tally",
           "add(a0: number): number;",
       }) {
    EXPECT_THAT(bench.declarations, HasSubstr(expected));
  }
}

}  // namespace
}  // namespace tickloop::boundary
