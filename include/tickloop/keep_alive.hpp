#pragma once

#include <memory>
#include <utility>

namespace tickloop {

namespace host {
class KeepAliveState;
}

/// Holds a runtime's loop, as a timer does, for as long as it exists: Runtime::keep_alive() makes one. While it holds,
/// the simulated clock runs no faster than real time. Any thread may use it, also after the runtime has gone.
class KeepAlive {
 public:
  /// Holds nothing.
  KeepAlive() = default;
  explicit KeepAlive(std::shared_ptr<host::KeepAliveState> hold) : state_(std::move(hold)) {}
  KeepAlive(KeepAlive&&) noexcept = default;
  KeepAlive& operator=(KeepAlive&&) noexcept = default;

  /// After unref() it is still listed as pending, and no longer holds the loop. Repeating either does nothing.
  void ref();
  void unref();
  [[nodiscard]] bool has_ref() const;
  /// Lets go for good.
  void reset() { state_.reset(); }

 private:
  std::shared_ptr<host::KeepAliveState> state_;
};

}  // namespace tickloop
