#include "loop/clock.hpp"

#include <algorithm>

namespace tickloop::loop {
namespace {

constexpr std::uint64_t kFreeReadsPerCallback = 100'000;

}  // namespace

void Clock::advance_to(Instant instant) {
  injected_now_ = std::clamp(instant, injected_now_, kEndOfTime);
}

Instant Clock::read_for_script(std::int32_t callback) {
  if (kind_ != Kind::simulated) return now();
  if (callback != reading_callback_) {
    reading_callback_ = callback;
    reads_ = 0;
  }
  advance_to(injected_now_ + busy_wait_step(++reads_, kFreeReadsPerCallback));
  return injected_now_;
}

Duration busy_wait_step(std::uint64_t count, std::uint64_t allowance) {
  constexpr std::uint64_t kStepsPerDoubling = 1'000'000;
  constexpr std::uint64_t kMostDoublings = 24;
  if (count <= allowance) return Duration::zero();
  const std::uint64_t doublings = std::min((count - allowance) / kStepsPerDoubling, kMostDoublings);
  return std::chrono::microseconds(std::int64_t{10} << doublings);
}

}  // namespace tickloop::loop
