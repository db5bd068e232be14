#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <unistd.h>

#include <string>
#include <tickloop/tickloop.hpp>
#include <utility>
#include <vector>

namespace tickloop::test {

inline Options on_clock(Clock clock, Profile profile = Profile::node) {
  Options options;
  options.clock = clock;
  options.profile = profile;
  options.transform_cache = false;
  return options;
}

/// The Error that `action` throws.
Error error_from(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("expected a tickloop::Error");
}

/// A runtime that records what its script logs and how it fails.
class TestRuntime : public Runtime {
 public:
  explicit TestRuntime(Options options = on_clock(Clock::simulated)) : Runtime(std::move(options)) {
    on_console([this](LogLevel, std::string_view line) { trace_.emplace_back(line); });
    on_error([this](const Error& error) { errors_.push_back(error); });
  }

  /// Runs plain JavaScript as CommonJS, which needs no transform.
  Exports script(std::string_view source) { return eval(source, {.detect_commonjs = true}); }

  /// The lines logged since the last call.
  std::vector<std::string> trace() { return std::exchange(trace_, {}); }
  [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }

  bool fd_is_readable(std::chrono::milliseconds within = {}) const {
    pollfd watched{.fd = fd(), .events = POLLIN};
    // The collector interrupts a wait with its signal.
    return TEMP_FAILURE_RETRY(::poll(&watched, 1, static_cast<int>(within.count()))) == 1;
  }

  /// Whether polling makes fd() stop being readable. The engine's own housekeeping can wake it at any time.
  bool goes_quiet() {
    for (int polls = 0; polls < 100; ++polls) {
      if (!fd_is_readable()) return true;
      poll();
    }
    return false;
  }

 private:
  std::vector<std::string> trace_;
  std::vector<Error> errors_;
};

}  // namespace tickloop::test
