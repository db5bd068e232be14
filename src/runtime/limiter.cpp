#include "runtime/limiter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "boundary/units.hpp"
#include "engine/introspection.hpp"
#include "engine/watchdog.hpp"

namespace tickloop::runtime {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

constexpr nanoseconds kShortestPeriod = 500us;
constexpr nanoseconds kLongestPeriod = 10ms;
constexpr int kSamplesPerLimit = 16;
constexpr int kSamplesPerNotice = 4;

/// Until one sample has fallen in the script's own code, they are this close, and what is due waits at most this long.
constexpr nanoseconds kSearchPeriod = 20us;
constexpr nanoseconds kLongestSearch = 100ms;

/// The most that is put down to first uses in one callback.
constexpr nanoseconds kLongestFirstUse = 50ms;

constexpr double kMebibyte = 1024 * 1024;

}  // namespace

Limiter::Limiter(const Options& options, engine::Context& context, const loop::Channel& channel, Driver& driver,
                 modules::Sources& modules, std::function<void(boundary::Outcome)> end)
    : options_(options),
      context_(context),
      channel_(channel),
      driver_(driver),
      modules_(modules),
      end_(std::move(end)) {
  const engine::Context::Scope scope(context_);
  if (options.max_heap) {
    heap_limit_.emplace(context_, *options.max_heap);
    driver.check_between_callbacks([this] { check_heap(); });
  }
  if (!options.interruptible && !options.max_callback_time && !options.max_heap) return;
  set_period(usual_period());
}

void Limiter::on_long_callback(nanoseconds period, std::function<void(const LongCallback&)> handler) {
  notice_period_ = handler ? period : nanoseconds::max();
  on_long_callback_ = std::move(handler);
  if (context_.terminating()) return;
  const engine::Context::Scope scope(context_);
  set_period(usual_period());
}

void Limiter::set_period(nanoseconds period) {
  context_.watch(period, [this] { sample(); });
}

nanoseconds Limiter::usual_period() const {
  // Each sample makes the engine visit all its code, so take few where only a notice depends on them.
  const bool must_be_prompt = options_.interruptible || options_.max_callback_time || options_.max_heap;
  if (!must_be_prompt && on_long_callback_) return std::max(notice_period_ / kSamplesPerNotice, kShortestPeriod);
  const nanoseconds shortest_wait = std::min(options_.max_callback_time.value_or(nanoseconds::max()), notice_period_);
  return std::clamp(shortest_wait / kSamplesPerLimit, kShortestPeriod, kLongestPeriod);
}

void Limiter::sample() {
  const bool is_timed = options_.max_callback_time || on_long_callback_;
  if (is_timed && !driver_.stop_requested()) set_period(check_time() ? kSearchPeriod : usual_period());
  if (driver_.stop_requested()) end_({});
  check_heap();
}

bool Limiter::check_time() {
  const std::pair identity(context_.entries(), channel_.counters[loop::Channel::callbacks_run]);
  const nanoseconds now = engine::charged_time();
  if (sampled_.identity != identity) sampled_ = {.identity = identity, .first_seen_at = now, .last_seen_at = now};
  if (options_.max_callback_time) excuse_first_use(now);
  const nanoseconds ran_for = now - sampled_.first_seen_at - sampled_.excused;
  const nanoseconds limit = options_.max_callback_time.value_or(nanoseconds::max());
  const nanoseconds since_notice = ran_for - sampled_.last_notice;

  // Begin halfway, so that the line is usually known by the time that it is needed.
  if (ran_for < limit / 2 && since_notice < notice_period_ / 2) return false;
  sampled_.stacks.sample(context_, modules_);
  const nanoseconds overdue = std::max(ran_for - limit, since_notice - notice_period_);
  if (sampled_.stacks.is_searching() && overdue < kLongestSearch) return true;

  if (ran_for >= limit) {
    fail_for_time();
  } else if (since_notice >= notice_period_) {
    sampled_.last_notice = ran_for;
    const engine::Untimed untimed;
    is_calling_host_ = true;
    on_long_callback_(std::exchange(sampled_.stacks, {}).describe(ran_for));
    is_calling_host_ = false;
  }
  return false;
}

void Limiter::excuse_first_use(nanoseconds now) {
  if (sampled_.excused == kLongestFirstUse) return;
  const engine::Untimed untimed;
  const std::vector<engine::Frame> frames = engine::stack_frames(context_);
  const bool is_first_use = !frames.empty() && frames[0].url.starts_with(boundary::kUnitUrlPrefix) &&
                            sampled_builtins_.emplace(frames[0].url, frames[0].line, frames[0].column).second;
  const nanoseconds since_last = now - std::exchange(sampled_.last_seen_at, now);
  if (std::exchange(sampled_.was_first_use, is_first_use) || is_first_use) {
    sampled_.excused = std::min(sampled_.excused + since_last, kLongestFirstUse);
  }
}

void Limiter::fail_for_time() {
  const std::chrono::duration<double, std::milli> limit = *options_.max_callback_time;
  fail("ERR_CALLBACK_TIME_LIMIT",
       fmt::format("a callback ran for longer than the time limit (max-callback-time) of {} ms", limit.count()),
       sampled_.stacks.stack());
}

void Limiter::settle_heap() {
  const engine::Context::Scope scope(context_);
  const engine::Untimed untimed;
  if (!heap_limit_->is_passed()) return;
  const double limit = static_cast<double>(*options_.max_heap) / kMebibyte;
  fail("ERR_HEAP_LIMIT", fmt::format("the heap grew past the limit (max-heap) of {:g} MB", limit),
       script_frames(engine::stack_frames(context_), modules_));
}

void Limiter::fail(std::string code, std::string message, const std::vector<ScriptFrame>& stack) {
  Error::Details details{.name = "RangeError", .message = std::move(message), .code = std::move(code)};
  details.stack = fmt::format("{}: {}", details.name, details.message);
  for (const auto& [function, site] : stack) {
    const std::string where = fmt::format("{}:{}:{}", site.file, site.line, site.column);
    details.stack += "\n    at " + (function.empty() ? where : fmt::format("{} ({})", function, where));
  }
  if (!stack.empty()) {
    details.file = stack.front().site.file;
    details.line = stack.front().site.line;
    details.column = stack.front().site.column;
  }
  details.report = fmt::format("{} {{\n  code: '{}'\n}}", details.stack, details.code);
  end_({.status = 1, .error = Error(std::move(details))});
}

}  // namespace tickloop::runtime
