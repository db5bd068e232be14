#pragma once

#include <algorithm>
#include <cstdint>

#include "loop/time.hpp"

namespace tickloop::loop {

/// The one source of time for a runtime's timers and for everything that its script can read.
class Clock {
 public:
  enum class Kind {
    real,       ///< The system's monotonic clock.
    simulated,  ///< Moved by the loop, whenever the script would otherwise wait.
    manual,     ///< Moved by the host.
  };

  /// An injected clock does not start at zero, because caches take a time of zero to mean "unset".
  static constexpr Instant kInjectedStart{std::chrono::seconds(1)};

  explicit Clock(Kind kind) : kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

  [[nodiscard]] Instant now() const {
    return kind_ == Kind::real ? Instant(std::chrono::steady_clock::now() - origin_) : injected_now_;
  }

  /// A start for a timer that is armed now: never before now(), at most microseconds after it, and never going back.
  ///
  /// Reading the system's clock makes the processor wait for every load in flight, which costs more than the rest of
  /// arming. Its cycle counter does not, and can tell that hardly any time has passed since the last true reading.
  Instant start_for_timer() {
    if (kind_ != Kind::real) return injected_now_;
#ifdef __x86_64__
    const std::uint64_t cycles = __builtin_ia32_rdtsc();
    if (cycles - cycles_at_reading_ < kFreshCycles) return last_start_ = std::max(last_start_, fresh_until_);
    cycles_at_reading_ = cycles;
#endif
    const Instant reading = now();
    fresh_until_ = reading + kFreshTime;
    return last_start_ = std::max(last_start_, reading);
  }

  /// Where an instant lies on the system's clock. Under an injected clock only differences between these have meaning.
  [[nodiscard]] RealInstant to_real(Instant instant) const { return origin_ + instant.time_since_epoch(); }

  /// Moves an injected clock, which never goes back and stops at kEndOfTime.
  void advance_to(Instant instant);

  /// now(), read by the script during its `callback`th callback. On the simulated clock a script that spins on the
  /// time would never see it move, so past an allowance each read moves it.
  Instant read_for_script(std::int32_t callback);
  /// Whether the script read the simulated clock during that callback, which must be the latest.
  [[nodiscard]] bool was_read_in(std::int32_t callback) const { return reading_callback_ == callback && reads_ > 0; }

 private:
  /// No cycle counter is so slow that this many cycles take longer than this.
  static constexpr std::uint64_t kFreshCycles = 4096;
  static constexpr Duration kFreshTime = std::chrono::microseconds(8);

  Kind kind_;
  RealInstant origin_ = std::chrono::steady_clock::now();
  Instant injected_now_ = kInjectedStart;
  std::uint64_t cycles_at_reading_ = 0;
  Instant fresh_until_;
  Instant last_start_;
  std::int32_t reading_callback_ = 0;
  std::uint64_t reads_ = 0;
};

/// How far the simulated clock moves for the `count`th clock read or turn of a busy wait: not at all up to `allowance`,
/// then 10 microseconds. The step doubles after each further million, so that even a wait for next week ends.
Duration busy_wait_step(std::uint64_t count, std::uint64_t allowance);

}  // namespace tickloop::loop
