#pragma once

#include <chrono>
#include <functional>
#include <utility>

#include "bindings/ending.hpp"
#include "bindings/modules.hpp"
#include "engine/context.hpp"
#include "runtime/driver.hpp"
#include "tickloop/options.hpp"

namespace tickloop::runtime {

/// Ends a script that runs too long or grows too large, or that the host stops in the middle of a callback.
///
/// Nothing is measured for each callback. The engine's watchdog samples running script, and two samples belong to one
/// callback if neither a checkpoint nor a return to the host lies between them. So a limit never ends a script early,
/// and may be two periods late.
class Limiter {
 public:
  /// `end` must terminate the context.
  Limiter(const Options& options, engine::Context& context, const loop::Channel& channel, const Driver& driver,
          bindings::Modules& modules, std::function<void(bindings::Outcome)> end);

  /// Call this between turns too: the watchdog never samples a script whose callbacks are all short.
  void check_heap();

 private:
  void sample();
  void check_time();
  void fail(std::string code, std::string message);

  const Options& options_;
  engine::Context& context_;
  const loop::Channel& channel_;
  const Driver& driver_;
  bindings::Modules& modules_;
  std::function<void(bindings::Outcome)> end_;

  std::pair<std::uint64_t, std::int32_t> sampled_callback_;
  std::chrono::nanoseconds first_sampled_at_{};
  std::chrono::steady_clock::time_point next_heap_check_;
};

}  // namespace tickloop::runtime
