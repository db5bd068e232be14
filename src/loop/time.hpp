#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

namespace tickloop::loop {

using Duration = std::chrono::nanoseconds;
using RealInstant = std::chrono::steady_clock::time_point;

/// The time line that a script sees. Its zero is where performance.now() is zero.
struct ScriptTime;
using Instant = std::chrono::time_point<ScriptTime, Duration>;

/// Later than every deadline.
inline constexpr Instant kNever = Instant::max();

/// No clock goes past this, which leaves room in 64 bits to add any delay.
inline constexpr Instant kEndOfTime{std::chrono::years(200)};

inline constexpr std::int64_t kNanosPerMilli = 1'000'000;

// Script counts in milliseconds, as doubles. Converting the whole and the fraction apart keeps a whole number of
// milliseconds exact however long a simulated run gets.

inline double to_millis(Instant instant) {
  const std::int64_t nanos = instant.time_since_epoch().count();
  const std::int64_t whole = nanos / kNanosPerMilli;
  return static_cast<double>(whole) + static_cast<double>(nanos - whole * kNanosPerMilli) / kNanosPerMilli;
}

/// `millis` must not be negative.
inline Instant from_millis(double millis) {
  const auto whole = static_cast<std::int64_t>(millis);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): right for values that are not negative, and no library call.
  const auto fraction = static_cast<std::int64_t>((millis - static_cast<double>(whole)) * kNanosPerMilli + 0.5);
  return Instant(Duration(whole * kNanosPerMilli + fraction));
}

}  // namespace tickloop::loop
