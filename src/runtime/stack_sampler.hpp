#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "engine/introspection.hpp"
#include "modules/sources.hpp"
#include "tickloop/diagnostics.hpp"

namespace tickloop::runtime {

struct ScriptFrame {
  std::string function;
  Site site;
};

/// Those of `frames` that are not tickloop's own, at their authors' positions. Runs no script.
std::vector<ScriptFrame> script_frames(const std::vector<engine::Frame>& frames, modules::Sources& modules);

/// Finds the line to blame for one long callback.
///
/// One look at the stack is enough for a loop. But an endless run of promise jobs spends most of its time in the
/// engine, between two jobs, with nothing of the script's on the stack. So it takes many looks, and that is how it is
/// known.
class StackSampler {
 public:
  /// Call it only while the watchdog has interrupted script.
  void sample(engine::Context& context, modules::Sources& modules);

  /// Whether there is no stack yet, and another sample may find one.
  [[nodiscard]] bool is_searching() const { return stack_.empty() && between_jobs_ > 0; }
  [[nodiscard]] bool is_run_of_jobs() const;
  /// The latest that was seen.
  [[nodiscard]] const std::vector<ScriptFrame>& stack() const { return stack_; }
  [[nodiscard]] LongCallback describe(std::chrono::nanoseconds ran_for) const;

 private:
  std::vector<ScriptFrame> stack_;
  int samples_ = 0;
  int between_jobs_ = 0;
};

}  // namespace tickloop::runtime
