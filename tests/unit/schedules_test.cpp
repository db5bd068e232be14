// The search, the shrinker and the token, with no engine: runs are played by a model.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "schedules/cuts.hpp"
#include "schedules/search.hpp"
#include "schedules/shrink.hpp"
#include "schedules/token.hpp"

namespace tickloop::schedules {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::chrono::milliseconds kUsualDelay{100};

/// Requests that all begin in the main script and complete at their own times, and a deadline. It knows only delays.
struct RequestModel {
  struct Request {
    std::uint16_t line;
    Time time;
  };

  std::vector<Request> requests;
  Time deadline{};

  [[nodiscard]] RunLog run(const Disturbances& disturbances) const {
    RunLog log{.events = {{.calls_script = true, .arms_timer = true}}};
    std::map<std::uint16_t, std::uint32_t> counts;
    for (const Request& request : requests) {
      Event event{.point = {EventKind::request_end, request.line, counts[request.line]++},
                  .group = request.line,
                  .time = request.time,
                  .cause = 0};
      for (const Disturbance& each : disturbances) {
        if (!each.is_at({Action::delay, event.point})) continue;
        event.time += std::chrono::milliseconds(each.millis);
        log.met.push_back(each);
      }
      log.events.push_back(event);
    }
    std::ranges::stable_sort(log.events, {}, &Event::time);
    log.deadlines.push_back({.due = deadline, .group = 999});
    return log;
  }

  /// The number of the first run that fails, if one of `most` does.
  std::optional<int> runs_to_failure(int most, const std::function<bool(const RunLog&)>& fails) const {
    Search search(kUsualDelay, 0);
    std::optional next = Disturbances();
    for (int runs = 1; runs <= most && next; ++runs, next = search.next()) {
      const RunLog log = run(*next);
      if (fails(log)) return runs;
      search.learn(log);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Disturbances> schedules(std::size_t most, std::uint64_t seed = 0) const {
    Search search(kUsualDelay, seed);
    search.learn(run({}));
    std::vector<Disturbances> all;
    for (auto next = search.next(); next && all.size() < most; next = search.next()) {
      all.push_back(*next);
      search.learn(run(*next));
    }
    return all;
  }
};

std::vector<Time> times_at_line(const RunLog& log, std::uint16_t line) {
  std::vector<Time> times;
  for (const Event& event : log.events) {
    if (event.point.line == line) times.push_back(event.time);
  }
  return times;
}

TEST(Search, TriesNothingWhereNoOrderCouldChange) {
  EXPECT_THAT((RequestModel{{{1, 0ms}, {2, 1h}}, 2h}.schedules(10)), IsEmpty());
}

TEST(Search, AimsJustBeforeAtAndJustAfterADeadline) {
  std::set<std::uint32_t> lengths;
  for (const Disturbances& schedule : RequestModel{{{1, 5ms}}, 47ms}.schedules(1000)) {
    if (schedule.size() == 1 && schedule[0].action == Action::delay) lengths.insert(schedule[0].millis);
  }
  EXPECT_THAT(lengths, ElementsAre(41, 42, 43, 100));
}

TEST(Search, GivesSinglesFirstThenAtMostThreeAndNeverOneTwice) {
  const std::vector<Disturbances> all = RequestModel{{{1, 0ms}, {2, 3ms}, {3, 9ms}, {3, 20ms}}, 60ms}.schedules(400);
  std::set<std::size_t> sizes;
  for (const Disturbances& schedule : all) {
    sizes.insert(schedule.size());
    for (const Disturbance& each : schedule) {
      EXPECT_LE(each.millis, kUsualDelay.count());
    }
  }
  EXPECT_THAT(sizes, ElementsAre(1, 2, 3));
  EXPECT_TRUE(std::all_of(all.begin(), all.begin() + 10, [](const Disturbances& each) { return each.size() == 1; }));
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());
}

TEST(Search, RepeatsForASeedAndDiffersForAnother) {
  const RequestModel model{{{1, 0ms}, {2, 3ms}, {3, 9ms}}, 60ms};
  EXPECT_EQ(model.schedules(100, 1), model.schedules(100, 1));
  EXPECT_NE(model.schedules(100, 1), model.schedules(100, 2));
}

TEST(Search, FindsABugThatNeedsThreeReplicasToBeSlow) {
  const RequestModel model{{{1, 0ms}, {1, 0ms}, {1, 0ms}, {2, 1ms}, {3, 2ms}}, 50ms};
  EXPECT_TRUE(model.runs_to_failure(150, [](const RunLog& log) { return times_at_line(log, 1).front() > 50ms; }));
}

TEST(Search, SpendsFewRunsOnAHotLoop) {
  RequestModel model{.deadline = 50'030ms};
  for (int beat = 0; beat < 100'000; ++beat) {
    model.requests.push_back({1, beat * 1ms});
  }
  model.requests.push_back({2, 50'000ms});
  Search search(kUsualDelay, 0);
  search.learn(model.run({}));
  int at_the_rare_line = 0;
  for (int runs = 0; runs < 20; ++runs) {
    at_the_rare_line += search.next()->front().point.line == 2 ? 1 : 0;
  }
  EXPECT_GE(at_the_rare_line, 5);
}

TEST(Cuts, AimInsideCharactersLinesAndLineEnds) {
  EXPECT_EQ(likely_cuts("caf\xc3\xa9\n").front(), 4U);
  EXPECT_THAT(likely_cuts("the first line\r\nthe second\r\n"), testing::IsSupersetOf({7, 15, 16}));
  EXPECT_EQ(likely_cuts("HTTP/1.1 200 OK\r\n\r\n0123456789").front(), 24U);
  EXPECT_THAT(likely_cuts("x"), IsEmpty());
}

Disturbance delay_at(std::uint16_t line, std::uint32_t millis, std::uint32_t turns = 0) {
  return {Action::delay, {EventKind::data, line}, millis, turns};
}

TEST(Shrink, KeepsOnlyWhatIsNeededAtItsShortest) {
  Disturbances many;
  for (std::uint16_t line = 0; line < 200; ++line) {
    many.push_back(delay_at(line, 100, 3));
  }
  int runs = 0;
  const auto fails = [&](const Disturbances& tried) {
    ++runs;
    const auto lasts = [&](std::uint16_t line, std::uint32_t least) {
      return std::ranges::any_of(tried,
                                 [&](const auto& each) { return each.point.line == line && each.millis >= least; });
    };
    return lasts(17, 42) && lasts(150, 0);
  };
  EXPECT_THAT(shrink(many, Shrinking::fewest_and_shortest, fails), ElementsAre(delay_at(17, 42), delay_at(150, 0)));
  EXPECT_LT(runs, 60);
  EXPECT_THAT(shrink(many, Shrinking::fewest, fails), ElementsAre(many[17], many[150]));
}

TEST(Shrink, EndsMinimalWhateverFails) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Disturbances start = {delay_at(1, 100), delay_at(2, 60, 2), delay_at(3, 7), delay_at(4, 0), delay_at(5, 33)};
    const auto fails = [&](const Disturbances& tried) {
      std::uint64_t hash = seed;
      for (const Disturbance& each : tried) {
        hash = mix(hash, each.point.line, each.millis, each.turns);
      }
      return tried == start || hash % 3 == 0;
    };
    const Disturbances shrunk = shrink(start, Shrinking::fewest_and_shortest, fails);
    ASSERT_TRUE(fails(shrunk));
    for (const Disturbance& dropped : shrunk) {
      Disturbances fewer = shrunk;
      std::erase(fewer, dropped);
      ASSERT_FALSE(fails(fewer)) << seed;
    }
  }
}

TEST(Token, GivesBackAnyScheduleAndRefusesNearlyEveryTypingError) {
  Random random(1);
  int accepted = 0;
  for (int round = 0; round < 500; ++round) {
    const auto any = [&] { return static_cast<std::uint32_t>(random.below(std::uint64_t{1} << random.below(33))); };
    Schedule schedule{.random_seed = mix(round)};
    schedule.epoch += std::chrono::milliseconds(std::int64_t{any()} * 1000 - any());
    if (round % 3 == 0) schedule.patience = {any(), any()};
    schedule.disturbances = {{Action::delay, {EventKind::data, 0xffff, any(), any(), any()}, any() % 1000, any() % 9},
                             {Action::stall_after, {EventKind::timer, 1, any(), any()}, 86'400'000}};
    std::string token = to_token(schedule);
    ASSERT_EQ(parse_token(token), schedule);
    token.erase(random.below(token.size()), 1);
    try {
      parse_token(token);
      ++accepted;
    } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  EXPECT_EQ(accepted, 0);
}

}  // namespace
}  // namespace tickloop::schedules
