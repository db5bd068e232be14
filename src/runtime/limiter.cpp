#include "runtime/limiter.hpp"

#include <fmt/core.h>

#include <algorithm>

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

/// Measuring the heap walks it, so the script then gets this many times as long before the next walk.
constexpr int kRestPerWalk = 4;

constexpr double kMebibyte = 1024 * 1024;

}  // namespace

Limiter::Limiter(const Options& options, engine::Context& context, const loop::Channel& channel, const Driver& driver,
                 modules::Sources& modules, std::function<void(boundary::Outcome)> end)
    : options_(options),
      context_(context),
      channel_(channel),
      driver_(driver),
      modules_(modules),
      end_(std::move(end)) {
  const engine::Context::Scope scope(context_);
  if (options.max_heap) context_.note_collections();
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
  if (sampled_.identity != identity) sampled_ = {.identity = identity, .first_seen_at = now};
  const nanoseconds ran_for = now - sampled_.first_seen_at;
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

void Limiter::fail_for_time() {
  const std::chrono::duration<double, std::milli> limit = *options_.max_callback_time;
  fail("ERR_CALLBACK_TIME_LIMIT",
       fmt::format("a callback ran for longer than the time limit (max-callback-time) of {} ms", limit.count()),
       sampled_.stacks.stack());
}

void Limiter::check_heap() {
  if (!context_.has_collected() || context_.terminating()) return;
  const auto start = std::chrono::steady_clock::now();
  if (start < next_heap_check_) return;

  const engine::Context::Scope scope(context_);
  const engine::Untimed untimed;
  const auto limit = static_cast<double>(*options_.max_heap);
  const auto is_over = [&] { return engine::heap_usage(context_).used_bytes > limit; };
  // Until a full collection, the figure includes old garbage.
  if (is_over()) {
    engine::collect_garbage(context_);
    if (is_over()) {
      fail("ERR_HEAP_LIMIT", fmt::format("the heap grew past the limit (max-heap) of {:g} MB", limit / kMebibyte),
           script_frames(engine::stack_frames(context_), modules_));
    }
  }
  context_.forget_collections();
  const auto end = std::chrono::steady_clock::now();
  next_heap_check_ = end + (end - start) * kRestPerWalk;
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
  details.report = details.stack;
  end_({.status = 1, .error = Error(std::move(details))});
}

}  // namespace tickloop::runtime
