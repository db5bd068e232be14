#pragma once

// Measuring how long script has run. Context::watch() is the way to interrupt it.

#include <chrono>

namespace tickloop::engine {

class Context;

/// The processor time that this thread has used.
std::chrono::nanoseconds processor_time();
/// The same, less what was spent under an Untimed.
std::chrono::nanoseconds charged_time();

/// Marks work that is tickloop's own and not the script's, such as compiling, so that no time limit counts it.
class Untimed {
 public:
  Untimed();
  ~Untimed();
  Untimed(const Untimed&) = delete;
  Untimed& operator=(const Untimed&) = delete;
};

/// Marks a short call in the middle of which the script must not be ended. A check of Context::watch() that falls due
/// is put off for another period.
class Unwatched {
 public:
  explicit Unwatched(const Context& context);
  ~Unwatched();
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;

 private:
  const Context* outer_;
};

}  // namespace tickloop::engine
