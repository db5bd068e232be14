#pragma once

#include <optional>

#include "diagnostics/recorder.hpp"
#include "io/console.hpp"
#include "loop/loop.hpp"
#include "tickloop/options.hpp"

namespace tickloop::runtime {

/// Says once, when the simulated clock has run at real speed for a second in all, what is the cause. To its user, a
/// test that should take a moment and is waiting out ten real minutes looks like a hang.
class RealSpeedWarning {
 public:
  RealSpeedWarning(const Options& options, const loop::Ledger& ledger, const diagnostics::Recorder& recorder,
                   io::Console& console);

  /// Call this between turns. Returns when to call it again, if no turn comes first.
  std::optional<loop::RealInstant> update();

 private:
  const loop::Ledger& ledger_;
  const diagnostics::Recorder& recorder_;
  io::Console& console_;
  bool is_wanted_;
  loop::Duration total_{};
  /// The last update, if the clock was running at real speed then.
  std::optional<loop::RealInstant> since_;
};

}  // namespace tickloop::runtime
