#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "boundary/outcome.hpp"
#include "engine/context.hpp"
#include "engine/heap.hpp"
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
///
/// The engine compiles each function when it is first called, so a built-in's first use costs many times its second.
/// A sample at a place in the built-ins that no sample has hit before stands for that, and the time on either side of
/// it is not counted. A loop soon comes back to a place that is known.
class Limiter {
 public:
  /// `end` must terminate the context.
  Limiter(const Options& options, engine::Context& context, const loop::Channel& channel, Driver& driver,
          modules::Sources& modules, std::function<void(boundary::Outcome)> end);

  /// Call this after each entry into script too: the watchdog never samples a short one.
  void check_heap() {
    if (heap_limit_ && !context_.terminating() && heap_limit_->may_be_passed()) settle_heap();
  }
  /// Runtime::on_long_callback(). No script may be running.
  void on_long_callback(std::chrono::nanoseconds period, std::function<void(const LongCallback&)> handler);
  [[nodiscard]] bool is_calling_host() const { return is_calling_host_; }

 private:
  /// The callback that the last sample was in.
  struct Sampled {
    std::pair<std::uint64_t, std::int32_t> identity;
    std::chrono::nanoseconds first_seen_at{};
    std::chrono::nanoseconds last_seen_at{};
    /// Whether the last sample stood for a first use, and how much time has been put down to those.
    bool was_first_use = false;
    std::chrono::nanoseconds excused{};
    /// How long it had run when the host was last told.
    std::chrono::nanoseconds last_notice{};
    StackSampler stacks;
  };

  void set_period(std::chrono::nanoseconds period);
  [[nodiscard]] std::chrono::nanoseconds usual_period() const;
  void sample();
  /// Returns whether the next sample should follow at once.
  bool check_time();
  void excuse_first_use(std::chrono::nanoseconds now);
  void settle_heap();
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
  std::set<std::tuple<std::string, int, int>> sampled_builtins_;
  std::optional<engine::HeapLimit> heap_limit_;
};

}  // namespace tickloop::runtime
