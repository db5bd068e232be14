#pragma once

#include <chrono>
#include <optional>
#include <thread>
#include <tickloop/runtime.hpp>

namespace tickloop::cli {

/// Shows on stderr, which must be a terminal, how far a virtual run has got once it has taken a second of real time.
class Progress {
 public:
  Progress(Runtime& js, std::optional<std::chrono::nanoseconds> goal);
  /// Erases the line.
  ~Progress();

 private:
  void show();
  void erase();

  Runtime& js_;
  Runtime::TimePoint start_;
  std::optional<std::chrono::nanoseconds> goal_;
  bool shown_ = false;
  std::jthread ticker_;
};

}  // namespace tickloop::cli
