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

/// Measuring the heap walks it, so the script then gets this many times as long before the next walk.
constexpr int kRestPerWalk = 4;

constexpr double kMebibyte = 1024 * 1024;

}  // namespace

Limiter::Limiter(const Options& options, engine::Context& context, const loop::Channel& channel, const Driver& driver,
                 bindings::Modules& modules, std::function<void(bindings::Outcome)> end)
    : options_(options),
      context_(context),
      channel_(channel),
      driver_(driver),
      modules_(modules),
      end_(std::move(end)) {
  const engine::Context::Scope scope(context_);
  if (options.max_heap) context_.note_collections();
  if (!options.interruptible && !options.max_callback_time && !options.max_heap) return;
  const nanoseconds period = options.max_callback_time.value_or(nanoseconds::max()) / kSamplesPerLimit;
  context_.watch(std::clamp(period, kShortestPeriod, kLongestPeriod), [this] { sample(); });
}

void Limiter::sample() {
  if (driver_.stop_requested()) {
    end_({});
    return;
  }
  if (options_.max_callback_time) check_time();
  check_heap();
}

void Limiter::check_time() {
  const std::pair callback(context_.entries(), channel_.counters[loop::Channel::callbacks_run]);
  const nanoseconds now = engine::charged_time();
  if (std::exchange(sampled_callback_, callback) != callback) first_sampled_at_ = now;
  if (now - first_sampled_at_ < *options_.max_callback_time) return;
  const std::chrono::duration<double, std::milli> limit = *options_.max_callback_time;
  fail("ERR_CALLBACK_TIME_LIMIT",
       fmt::format("a callback ran for longer than the time limit (max-callback-time) of {} ms", limit.count()));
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
      fail("ERR_HEAP_LIMIT", fmt::format("the heap grew past the limit (max-heap) of {:g} MB", limit / kMebibyte));
    }
  }
  context_.forget_collections();
  const auto end = std::chrono::steady_clock::now();
  next_heap_check_ = end + (end - start) * kRestPerWalk;
}

void Limiter::fail(std::string code, std::string message) {
  Error::Details details{.name = "RangeError", .message = std::move(message), .code = std::move(code)};
  details.stack = fmt::format("{}: {}", details.name, details.message);
  for (const engine::Frame& frame : engine::stack_frames(context_)) {
    const auto place = modules_.locate(frame.url, frame.line, frame.column);
    if (!place) continue;
    const std::string where = fmt::format("{}:{}:{}", place->file, place->line, place->column);
    details.stack += "\n    at " + (frame.function.empty() ? where : fmt::format("{} ({})", frame.function, where));
    if (!details.file.empty()) continue;
    details.file = place->file;
    details.line = place->line;
    details.column = place->column;
  }
  details.report = details.stack;
  end_({.status = 1, .error = Error(std::move(details))});
}

}  // namespace tickloop::runtime
