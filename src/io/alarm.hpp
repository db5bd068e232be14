#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "io/descriptor.hpp"
#include "io/poller.hpp"

namespace tickloop::io {

/// Rings at a moment of real time, whatever the runtime's clock is. It is not in the ledger, and holds nothing.
class Alarm {
 public:
  /// `on_ring` is called during a poll, and must not run script.
  Alarm(Poller& poller, std::function<void()> on_ring);

  /// Replaces the previous moment.
  void set(std::optional<loop::RealInstant> when) const;

 private:
  /// Shared with the poller, which watches it for as long as it exists.
  std::shared_ptr<const Descriptor> timer_;
};

/// Has a timerfd become readable at that moment, or never.
void set_timer_descriptor(const Descriptor& timer, std::optional<loop::RealInstant> when);

}  // namespace tickloop::io
