// A thread passes its context group on, and nothing of one context may reach the next through it.

#include <JavaScriptCore/JavaScript.h>

#include "engine/context.hpp"
#include "engine/heap.hpp"
#include "test_runtime.hpp"

namespace tickloop::engine {
namespace {

using namespace std::chrono_literals;

class PassedOnGroup : public testing::Test {
 protected:
  static std::unique_ptr<Context> next_context() {
    return std::make_unique<Context>(std::nullopt, Context::Group::passed_on);
  }
  static bool has_spare() {
    const SpareGroup spare = take_spare_group();
    if (spare.group == nullptr) return false;
    JSContextGroupRelease(spare.group);
    return true;
  }

  // An earlier test's group may have grown too old to be kept again.
  void SetUp() override { has_spare(); }
};

TEST_F(PassedOnGroup, GoesToOneContextAtATime) {
  auto first = next_context();
  const auto* const group = first->group();
  first.reset();
  const auto second = next_context();
  EXPECT_EQ(second->group(), group);
  EXPECT_NE(next_context()->group(), group);
}

TEST_F(PassedOnGroup, LetsGoOfWhatEarlierRuntimesMade) {
  constexpr int kRuntimes = 12;
  constexpr double kEach = 1 << 20U;
  for (int count = 0; count < kRuntimes; ++count) {
    test::TestRuntime js(test::on_clock(Clock::simulated));
    js.script("globalThis.kept = new ArrayBuffer(1 << 20)");
    js.run();
  }
  const auto context = next_context();
  const Context::Scope scope(*context);
  collect_garbage(*context);
  EXPECT_LT(heap_usage(*context).external_bytes, kEach * kRuntimes / 2);
}

TEST_F(PassedOnGroup, IsDroppedWithThePromiseJobsThatItHolds) {
  const auto context = next_context();
  {
    const Context::Scope scope(*context);
    context->evaluate("Promise.resolve().then(() => { for (;;); })", "test.js");
    context->terminate();
  }
  EXPECT_FALSE(has_spare());
}

TEST_F(PassedOnGroup, KeepsNeitherTheWatchdogNorTheFinalizersOfItsLastRuntime) {
  Options limited = test::on_clock(Clock::real);
  limited.max_callback_time = 10s;
  test::TestRuntime(limited).script(R"(
    globalThis.registry = new FinalizationRegistry(() => console.log("too late"));
    for (let count = 0; count < 1000; count++) registry.register({}, count);
  )");

  Options plain = test::on_clock(Clock::real);
  plain.interruptible = false;
  plain.expose_gc = true;
  test::TestRuntime js(plain);
  js.script(R"(
    for (const end = Date.now() + 50; Date.now() < end; );
    gc();
    setTimeout(() => console.log(typeof registry), 20);
  )");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), testing::ElementsAre("undefined"));
}

}  // namespace
}  // namespace tickloop::engine
