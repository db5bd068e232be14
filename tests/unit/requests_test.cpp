// Work off the loop's thread, with no engine.

#include "io/requests.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <future>
#include <thread>

#include "io/mailbox.hpp"
#include "io/poller.hpp"
#include "loop/loop.hpp"

namespace tickloop::io {
namespace {

constexpr loop::Kind kFinishing{"FSReqCallback", PendingWork::Kind::request, loop::Pace::still};
constexpr loop::Kind kWaiting{"FSReqCallback", PendingWork::Kind::request, loop::Pace::real_time};

class RequestLoop final : public loop::Worker {
 public:
  explicit RequestLoop(loop::Clock::Kind clock) : loop({.clock = clock}) {}

  void run_until(const std::function<bool()>& is_done) {
    while (!is_done()) {
      loop.turn(*this);
      std::this_thread::yield();
    }
  }
  void run() {
    run_until([&] { return !loop.alive(); });
  }

  void gather_io() override {
    poller.poll();
    while (const Mailbox::Message message = mailbox->take()) {
      message();
    }
  }
  bool may_skip_io() override { return false; }
  void run_in_script(loop::Step /*step*/) override { ADD_FAILURE() << "there is no script"; }
  bool should_yield() override { return false; }
  [[nodiscard]] loop::Duration idle_time() const override { return {}; }

  loop::Loop loop;
  Poller poller;
  std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
  Requests requests{loop, poller, mailbox};
};

TEST(Requests, RunOffTheThreadHoldTheLoopAndCompleteAsATaskOfTheirOwn) {
  RequestLoop host(loop::Clock::Kind::real);
  const auto request = host.requests.start(kFinishing, "asking", [] { return std::this_thread::get_id(); });
  std::optional<loop::Source> source;
  request.then([&] { source = host.loop.running_source(); });
  EXPECT_TRUE(host.loop.alive());
  EXPECT_EQ(host.loop.ledger().entries().at(request.id())->label(), "asking");
  host.run();
  EXPECT_EQ(source.value_or(loop::Source{}).entry, request.id());
  EXPECT_NE(request.take(), std::this_thread::get_id());
}

TEST(Requests, HandOnWhatTheirWorkThrew) {
  RequestLoop host(loop::Clock::Kind::real);
  const auto request = host.requests.start(kFinishing, "failing", [] { throw std::domain_error("no"); });
  host.run();
  EXPECT_THROW(request.take(), std::domain_error);
}

TEST(Requests, KeepTheirOrderAndTakeNoTimeOnTheSimulatedClock) {
  RequestLoop host(loop::Clock::Kind::simulated);
  const loop::Instant start = host.loop.clock().now();
  std::vector<int> events;
  for (const int milliseconds : {20, 1, 5}) {
    const auto work = [&events, milliseconds] {
      std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
      events.push_back(milliseconds);
    };
    host.requests.start(kFinishing, "sleeping", work).then([&events, milliseconds] {
      events.push_back(-milliseconds);
    });
  }
  host.run();
  EXPECT_THAT(events, testing::ElementsAre(20, -20, 1, -1, 5, -5));
  EXPECT_EQ(host.loop.clock().now(), start);
}

TEST(Requests, ThatFindTheyMustWaitLetOthersGoAhead) {
  RequestLoop host(loop::Clock::Kind::simulated);
  std::promise<void> release;
  const auto waiting = host.requests.start(kFinishing, "opening a pipe", [released = release.get_future().share()] {
    before_waiting();
    released.wait();
    return 1;
  });
  bool other_completed = false;
  host.requests.start(kFinishing, "reading", [] {}).then([&] { other_completed = true; });
  host.run_until([&] { return other_completed; });
  EXPECT_EQ(host.loop.ledger().pace(), loop::Pace::real_time);
  release.set_value();
  host.run();
  EXPECT_EQ(waiting.take(), 1);
}

TEST(Requests, AreNeverWaitedForAndThenNeverComplete) {
  for (const loop::Kind& kind : {kFinishing, kWaiting}) {
    std::promise<void> release;
    const auto begun = std::make_shared<std::promise<void>>();
    const auto ended = std::make_shared<std::promise<void>>();
    {
      RequestLoop host(loop::Clock::Kind::real);
      const auto work = [begun, ended, released = release.get_future().share()] {
        begun->set_value();
        released.wait();
        ended->set_value();
      };
      host.requests.start(kind, "blocked", work).then([] { ADD_FAILURE() << "it completed"; });
      begun->get_future().wait();
    }
    release.set_value();
    EXPECT_EQ(ended->get_future().wait_for(std::chrono::seconds(30)), std::future_status::ready);
  }
}

}  // namespace
}  // namespace tickloop::io
