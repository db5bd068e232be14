#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "loop/clock.hpp"
#include "tickloop/diagnostics.hpp"

namespace tickloop::diagnostics {

/// The calls of the user's async functions that are suspended, and where.
class Waits {
 public:
  /// Script numbers the calls.
  enum class CallId : std::uint64_t { none };
  enum class AwaitId : std::uint32_t {};
  /// By file and line.
  using Lines = std::set<std::pair<std::string_view, int>>;

  explicit Waits(const loop::Clock& clock) : clock_(clock) {}

  /// Keeps what is the same for every call that stops at one `await`: all but `waited` and `awaited_by`.
  AwaitId add_await(WaitingFunction common);
  void suspend(CallId call, AwaitId at, CallId awaited_by);
  void resume(CallId call) { suspended_.erase(call); }

  /// Each call comes before the one that waits for it. `exempt_timers` has the lines that armed those.
  [[nodiscard]] std::vector<WaitingFunction> list(loop::Instant now, const Lines& exempt_timers) const;

 private:
  struct Suspension {
    AwaitId at;
    CallId awaited_by;
    loop::Instant since;
  };

  [[nodiscard]] std::vector<CallId> innermost_first() const;

  const loop::Clock& clock_;
  std::vector<WaitingFunction> awaits_;
  std::unordered_map<CallId, Suspension> suspended_;
};

}  // namespace tickloop::diagnostics
