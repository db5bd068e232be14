#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickloop {

/// Takes the results of a script's tests in place of the reporters, as a worker of `tickloop --test` does. The script
/// then counts as a test file: it is ended if its tests are over and something still holds the loop.
/// Its members are called on the runtime's thread, in the middle of a callback, and must not run script.
class TestSupervisor {
 public:
  virtual ~TestSupervisor() = default;

  /// Before the script begins. To call `interrupt` from a function given to Runtime::post() is to end the script as
  /// Ctrl-C does: the test that is running fails, and says where it was waiting.
  virtual void on_start(std::function<void()> interrupt) = 0;
  /// One line of JSON. Its form is for tickloop's own reporters, and may change between releases.
  virtual void on_event(std::string_view event) = 0;
  /// When TestOptions::timeout next runs out, if ever. The script enforces that between callbacks. To stop a callback
  /// that never returns, use Runtime::on_long_callback().
  virtual void on_deadline(std::optional<std::chrono::steady_clock::time_point> deadline) = 0;
};

/// How node:test behaves. The fields are the command's --test- flags, which docs/testing.md describes.
struct TestOptions {
  /// Regular expressions, bare or as "/source/flags".
  std::vector<std::string> name_patterns;
  std::vector<std::string> skip_patterns;
  bool only = false;
  /// Each is "spec", "dot", "tap" or "junit", and goes to "stdout", "stderr" or a file. Empty means spec, to stdout.
  std::vector<std::string> reporters;
  std::vector<std::string> reporter_destinations;
  /// The real time that each test and hook may take. Zero means any.
  std::chrono::milliseconds timeout{};
  bool fail_on_leak = false;
  bool fail_on_dropped = false;

  std::shared_ptr<TestSupervisor> supervisor;
};

}  // namespace tickloop
