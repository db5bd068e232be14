#include "loop/timing_wheel.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "loop/clock.hpp"
#include "loop/commands.hpp"

namespace tickloop::loop {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

Instant at(Duration time) {
  return Instant(time);
}

std::vector<int> take(TimingWheel& wheel, std::size_t most) {
  std::vector<std::int32_t> slots(most);
  slots.resize(wheel.take_due(slots));
  return slots;
}

std::vector<int> expire(TimingWheel& wheel, Instant now) {
  wheel.collect_due(now);
  return take(wheel, 4096);
}

/// The first instant that no longer fits in `level`, seen from zero.
Instant end_of_level(int level) {
  return at(Duration(std::int64_t{1} << (TimingWheel::kTickBits + TimingWheel::kLevelBits * (level + 1))));
}

TEST(TimingWheel, OrdersByDeadlineThenByArming) {
  TimingWheel wheel;
  wheel.arm(Slot{3}, at(5ms));
  wheel.arm(Slot{0}, at(5ms + 1ns));
  wheel.arm(Slot{2}, at(5ms));
  wheel.arm(Slot{1}, at(1ms));
  EXPECT_THAT(expire(wheel, at(1h)), ElementsAre(1, 3, 2, 0));
  EXPECT_EQ(wheel.earliest(), kNever);
}

TEST(TimingWheel, IsExactToTheNanosecondAroundEveryLevelsBoundary) {
  for (int level = -1; level < TimingWheel::kLevels - 1; ++level) {
    const Instant boundary = end_of_level(level);
    TimingWheel wheel;
    wheel.arm(Slot{2}, boundary + 1ns);
    wheel.arm(Slot{1}, boundary);
    wheel.arm(Slot{0}, boundary - 1ns);
    EXPECT_THAT(expire(wheel, boundary - 2ns), IsEmpty()) << level;
    EXPECT_THAT(expire(wheel, boundary - 1ns), ElementsAre(0)) << level;
    EXPECT_THAT(expire(wheel, boundary), ElementsAre(1)) << level;
    EXPECT_THAT(expire(wheel, boundary + 1ns), ElementsAre(2)) << level;
  }
}

TEST(TimingWheel, LeavesOutWhatWasCancelledOrRearmedAfterItCameDue) {
  TimingWheel wheel;
  for (int slot = 0; slot < 4; ++slot) {
    wheel.arm(Slot{slot}, at(1ms));
  }
  wheel.collect_due(at(2ms));
  EXPECT_THAT(take(wheel, 1), ElementsAre(0));
  wheel.cancel(Slot{1});
  wheel.arm(Slot{2}, at(9ms));
  EXPECT_THAT(take(wheel, 8), ElementsAre(3));
  EXPECT_THAT(expire(wheel, at(9ms)), ElementsAre(2));
}

TEST(TimingWheel, ADeadlineInThePastIsDueAtOnce) {
  TimingWheel wheel;
  wheel.collect_due(at(10s));
  wheel.arm(Slot{0}, at(10s));
  wheel.arm(Slot{1}, at(2s));
  EXPECT_THAT(expire(wheel, at(10s)), ElementsAre(1, 0));
}

/// The obvious implementation: timers sorted by deadline, with equal ones in order of insertion.
class Model {
 public:
  void arm(int slot, Instant deadline) {
    cancel(slot);
    timers_.emplace(deadline, slot);
  }
  void cancel(int slot) {
    std::erase_if(timers_, [slot](const auto& timer) { return timer.second == slot; });
  }
  [[nodiscard]] Instant earliest() const { return timers_.empty() ? kNever : timers_.begin()->first; }
  std::vector<int> expire(Instant now) {
    std::vector<int> due;
    for (; earliest() <= now; timers_.erase(timers_.begin())) {
      due.push_back(timers_.begin()->second);
    }
    return due;
  }

 private:
  std::multimap<Instant, int> timers_;
};

class WheelAgainstModel : public testing::TestWithParam<int> {
 protected:
  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_() % limit); }

  /// An instant that is not before `now`: of any magnitude, or within a nanosecond of some level's next boundary.
  Instant later_than(Instant now) {
    if (below(3) > 0) return now + Duration(below(std::int64_t{1} << below(10 + GetParam() * 2)));
    const std::int64_t span = end_of_level(static_cast<int>(below(GetParam() / 4 + 2)) - 1).time_since_epoch().count();
    return at(Duration((now.time_since_epoch().count() / span + 1) * span + below(3) - 1));
  }

  std::mt19937_64 random_{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(WheelAgainstModel, AgreesOnRandomOperationsWithPunctualAndLateWakeUps) {
  TimingWheel wheel;
  Model model;
  Instant now;
  std::size_t fired = 0;
  for (int step = 0; step < 3000 && now < kEndOfTime; ++step) {
    const auto slot = static_cast<int>(below(100));
    const std::int64_t operation = below(10);
    if (operation < 6) {
      const Instant deadline = later_than(now);
      wheel.arm(Slot{slot}, deadline);
      model.arm(slot, deadline);
    } else if (operation < 8) {
      wheel.cancel(Slot{slot});
      model.cancel(slot);
    } else {
      const bool punctual = operation == 8 && model.earliest() != kNever;
      now = punctual ? model.earliest() : later_than(now);
      const std::vector<int> due = model.expire(now);
      fired += due.size();
      ASSERT_EQ(expire(wheel, now), due) << "step " << step;
      ASSERT_GT(wheel.earliest_bound(), now) << "a stale bound would make the loop spin";
    }
    ASSERT_LE(wheel.earliest_bound(), model.earliest());
    if (below(4) == 0) {
      ASSERT_EQ(wheel.earliest(), model.earliest());
    }
  }
  EXPECT_GT(fired, 100);
}

INSTANTIATE_TEST_SUITE_P(Seeds, WheelAgainstModel, testing::Range(0, 24));

TEST(TimingWheel, TiesKeepTheirOrderThroughManyRefreshes) {
  TimingWheel wheel;
  for (int round = 0; round < 1000; ++round) {
    for (const int slot : {2, 0, 1}) {
      wheel.arm(Slot{slot}, at(5s));
    }
  }
  wheel.arm(Slot{0}, at(5s));
  EXPECT_THAT(expire(wheel, at(5s)), ElementsAre(2, 1, 0));
}

TEST(RealClock, ATimerNeverStartsBeforeItIsArmedOrBeforeAnEarlierOne) {
  Clock clock(Clock::Kind::real);
  Instant last;
  for (int count = 0; count < 100'000; ++count) {
    const Instant armed = clock.now();
    const Instant start = clock.start_for_timer();
    ASSERT_GE(start, std::max(armed, last));
    last = start;
  }
}

void append(Channel& channel, int slot, int delay, double time) {
  const int index = channel.counters[Channel::command_count]++;
  channel.command_slots.at(index) = slot;
  channel.command_delays.at(index) = delay;
  channel.command_times.at(index) = time;
}

TEST(Commands, TimersArmedWithinAMillisecondShareTheLatestStart) {
  Channel channel;
  TimingWheel wheel;
  append(channel, 0, 5, 10.0);
  append(channel, 1, Channel::kAtDeadline, 10.25);
  append(channel, 2, 5, 10.5);
  append(channel, 3, 5, 11.0);
  append(channel, 4, 5, 3.0);  // An interval whose callback began long ago.
  apply_commands(channel, wheel, Starts::shared);
  EXPECT_EQ(wheel.deadline(Slot{0}), at(15500us));
  EXPECT_EQ(wheel.deadline(Slot{1}), at(10250us));
  EXPECT_EQ(wheel.deadline(Slot{2}), at(15500us));
  EXPECT_EQ(wheel.deadline(Slot{3}), at(16ms));
  EXPECT_EQ(wheel.deadline(Slot{4}), at(8ms));
  EXPECT_EQ(channel.counters[Channel::command_count], 0);
}

TEST(Commands, ExactStartsAreLeftAlone) {
  Channel channel;
  TimingWheel wheel;
  append(channel, 0, 5, 10.0);
  append(channel, 1, 5, 10.5);
  append(channel, 1, Channel::kCancel, 0);
  apply_commands(channel, wheel, Starts::exact);
  EXPECT_THAT(expire(wheel, at(15ms)), ElementsAre(0));
  EXPECT_EQ(wheel.earliest(), kNever);
}

}  // namespace
}  // namespace tickloop::loop
