#pragma once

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

  /// Where an instant lies on the system's clock. Under an injected clock only differences between these have meaning.
  [[nodiscard]] RealInstant to_real(Instant instant) const { return origin_ + instant.time_since_epoch(); }

  /// Moves an injected clock, which never goes back and stops at kEndOfTime.
  void advance_to(Instant instant);

  /// now(), read by the script during its `callback`th callback. On the simulated clock a script that spins on the
  /// time would never see it move, so past an allowance each read moves it.
  Instant read_for_script(std::int32_t callback);

 private:
  Kind kind_;
  RealInstant origin_ = std::chrono::steady_clock::now();
  Instant injected_now_ = kInjectedStart;
  std::int32_t reading_callback_ = 0;
  std::uint64_t reads_ = 0;
};

/// How far the simulated clock moves for the `count`th clock read or turn of a busy wait: not at all up to `allowance`,
/// then 10 microseconds. The step doubles after each further million, so that even a wait for next week ends.
Duration busy_wait_step(std::uint64_t count, std::uint64_t allowance);

}  // namespace tickloop::loop
