#pragma once

#include <chrono>
#include <functional>
#include <utility>

#include "boundary/outcome.hpp"
#include "engine/context.hpp"
#include "modules/sources.hpp"
#include "runtime/driver.hpp"
#include "runtime/stack_sampler.hpp"
#include "tickloop/diagnostics.hpp"
#include "tickloop/options.hpp"

namespace tickloop::runtime {

/// Ends a script that runs too long or grows too large, or that the host stops in the middle of a callback. It also
/// tells a host that asks of each long callback.
///
/// Nothing is measured for each callback. The engine's watchdog samples running script, and two samples belong to one
/// callback if neither a checkpoint nor a return to the host lies between them. So a limit never ends a script early,
/// and may be two periods late, or a little more while it looks for the line to blame.
class Limiter {
 public:
  /// `end` must terminate the context.
  Limiter(const Options& options, engine::Context& context, const loop::Channel& channel, const Driver& driver,
          modules::Sources& modules, std::function<void(boundary::Outcome)> end);

  /// Call this between turns too: the watchdog never samples a script whose callbacks are all short.
  void check_heap();
  /// Runtime::on_long_callback(). No script may be running.
  void on_long_callback(std::chrono::nanoseconds period, std::function<void(const LongCallback&)> handler);
  [[nodiscard]] bool is_calling_host() const { return is_calling_host_; }

 private:
  /// The callback that the last sample was in.
  struct Sampled {
    std::pair<std::uint64_t, std::int32_t> identity;
    std::chrono::nanoseconds first_seen_at{};
    /// How long it had run when the host was last told.
    std::chrono::nanoseconds last_notice{};
    StackSampler stacks;
  };

  void set_period(std::chrono::nanoseconds period);
  [[nodiscard]] std::chrono::nanoseconds usual_period() const;
  void sample();
  /// Returns whether the next sample should follow at once.
  bool check_time();
  void fail_for_time();
  void fail(std::string code, std::string message, const std::vector<ScriptFrame>& stack);

  const Options& options_;
  engine::Context& context_;
  const loop::Channel& channel_;
  const Driver& driver_;
  modules::Sources& modules_;
  std::function<void(boundary::Outcome)> end_;

  std::chrono::nanoseconds notice_period_ = std::chrono::nanoseconds::max();
  std::function<void(const LongCallback&)> on_long_callback_;
  bool is_calling_host_ = false;

  Sampled sampled_;
  std::chrono::steady_clock::time_point next_heap_check_;
};

}  // namespace tickloop::runtime
