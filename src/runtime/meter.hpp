#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "engine/watchdog.hpp"

namespace tickloop::runtime {

/// Adds up the processor time that a thread spends between each start() and stop().
class Meter {
 public:
  void start() { started_at_ = engine::processor_time(); }
  void stop() {
    total_ = total();
    started_at_.reset();
  }
  [[nodiscard]] std::chrono::nanoseconds total() const {
    return started_at_ ? total_ + engine::processor_time() - *started_at_ : total_;
  }

 private:
  std::chrono::nanoseconds total_{};
  std::optional<std::chrono::nanoseconds> started_at_;
};

}  // namespace tickloop::runtime
