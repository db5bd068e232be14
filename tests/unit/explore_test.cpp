// Exploring and replaying, as a host does them.

#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kSlowStore = R"(let saved = false;
  setTimeout(() => setTimeout(() => { saved = true; }, 2), 3);
  setTimeout(() => { console.log("checking"); if (!saved) throw new Error("not saved"); }, 40);)";

int run_with_slow_store(Runtime& js) {
  js.eval(kSlowStore, {.name = "store.js", .detect_commonjs = true});
  return js.run();
}

TEST(Explore, FindsAScheduleThatARuntimeReplays) {
  Options options = on_clock(Clock::real);
  const Exploration exploration = explore(options, [](Runtime& js) {
    js.eval(kSlowStore, {.name = "store.js", .detect_commonjs = true});
    return js.run();
  });
  ASSERT_TRUE(exploration.finding);
  const Finding& finding = *exploration.finding;
  EXPECT_THAT(finding.output, testing::AllOf(testing::StartsWith("checking\n"), HasSubstr("Error: not saved")));
  ASSERT_EQ(finding.disturbances.size(), 1U);
  EXPECT_EQ(finding.disturbances[0].kind, Disturbance::Kind::stall);
  EXPECT_EQ(finding.disturbances[0].length, 35ms);
  EXPECT_EQ(finding.disturbances[0].stack.at(0)->line, 2);

  options.schedule = finding.token;
  TestRuntime js(options);
  EXPECT_EQ(js.schedule_report().unmet, 1U);
  EXPECT_EQ(run_with_slow_store(js), 1);
  EXPECT_EQ(js.schedule_report().unmet, 0U);
  EXPECT_EQ(js.errors().at(0).message(), "not saved");
}

TEST(Explore, StopsAtItsNumberOfRuns) {
  std::vector<std::uint64_t> numbers;
  Options options = on_clock(Clock::simulated);
  options.explore = {.runs = 3, .before_run = [&](std::uint64_t run, const std::string&) { numbers.push_back(run); }};
  const Exploration exploration = explore(options, [](Runtime& js) { return run_with_slow_store(js) * 0; });
  EXPECT_FALSE(exploration.finding || exploration.ran_out || exploration.had_outsiders);
  EXPECT_THAT(numbers, ElementsAre(1, 2, 3));
}

TEST(Explore, SaysWhenAFailureDoesNotRepeat) {
  int runs = 0;
  const auto fails_once = [&](Runtime& js) {
    run_with_slow_store(js);
    return ++runs == 2 ? 5 : 0;
  };
  const Finding finding = explore(on_clock(Clock::simulated), fails_once).finding.value();
  EXPECT_FALSE(finding.repeats);
  EXPECT_EQ(finding.status, 5);
}

TEST(Explore, RefusesWhatItCannotDo) {
  EXPECT_THROW(explore({.explore = {.runs = 0}}, run_with_slow_store), std::invalid_argument);
  EXPECT_THROW(explore({.explore = {.max_delay = 25h}}, run_with_slow_store), std::invalid_argument);
  EXPECT_THROW(explore({.clock = Clock::manual}, run_with_slow_store), std::invalid_argument);
  EXPECT_THROW(Runtime({.schedule = "1-nonsense"}), std::invalid_argument);
}

}  // namespace
}  // namespace tickloop::test
