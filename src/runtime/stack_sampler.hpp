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
/// One look at the stack is enough for a loop. But JavaScriptCore 2.50 mostly interrupts an endless run of promise jobs
/// between two of them, with nothing of the script's on the stack, so that takes many looks.
class StackSampler {
 public:
  /// Call it only while the watchdog has interrupted script.
  void sample(engine::Context& context, modules::Sources& modules);

  /// Whether there is no stack yet, and another sample may find one.
  [[nodiscard]] bool is_searching() const { return stack_.empty() && was_between_jobs_; }
  /// The latest that was seen.
  [[nodiscard]] const std::vector<ScriptFrame>& stack() const { return stack_; }
  [[nodiscard]] LongCallback describe(std::chrono::nanoseconds ran_for) const;

 private:
  std::vector<ScriptFrame> stack_;
  bool was_between_jobs_ = false;
};

}  // namespace tickloop::runtime
