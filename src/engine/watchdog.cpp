#include "engine/watchdog.hpp"

#include <ctime>
#include <utility>

#include "engine/context.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

using std::chrono::nanoseconds;

struct Account {
  int untimed_depth = 0;
  nanoseconds untimed_since{};
  nanoseconds untimed_total{};
};
thread_local constinit Account account;
thread_local constinit const Context* unwatched_context = nullptr;

}  // namespace

// JavaScriptCore 2.50 aborts the process if one of the watchdog's timers fires just as script answers another, which a
// short period or a busy machine brings about. The assertions are in these two members of JSC::VMTraps, whose only job
// is to interrupt code that does not poll. All code polls here (see setup.cpp), so they are replaced with nothing.
// Later versions have neither. Pinned by Engine.TheWatchdogSurvivesTimersThatFireTogether.
[[gnu::visibility("default")]] void request_thread_stop(void* traps, unsigned event) asm(
    "_ZN3JSC7VMTraps25requestThreadStopIfNeededEj");
[[gnu::visibility("default")]] void cancel_thread_stop(void* traps) asm("_ZN3JSC7VMTraps24cancelThreadStopIfNeededEv");
void request_thread_stop(void* /*traps*/, unsigned /*event*/) {}
void cancel_thread_stop(void* /*traps*/) {}

nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

nanoseconds charged_time() {
  return (account.untimed_depth > 0 ? account.untimed_since : processor_time()) - account.untimed_total;
}

Untimed::Untimed() {
  if (account.untimed_depth++ == 0) account.untimed_since = processor_time();
}

Untimed::~Untimed() {
  if (--account.untimed_depth == 0) account.untimed_total += processor_time() - account.untimed_since;
}

Unwatched::Unwatched(const Context& context) : outer_(std::exchange(unwatched_context, &context)) {}

Unwatched::~Unwatched() {
  unwatched_context = outer_;
}

void Context::watch(nanoseconds period, std::function<void()> check) {
  watch_period_ = period;
  watch_check_ = std::move(check);
  arm_watchdog();
}

void Context::arm_watchdog() {
  const auto should_terminate = [](JSContextRef /*global*/, void* data) noexcept {
    Context& context = *static_cast<Context*>(data);
    // Script runs outside any Scope only in the engine's housekeeping, where the context must not close.
    if (context.entered() && !context.terminating_ && &context != unwatched_context) {
      const std::function<void()> check = context.watch_check_;  // It may call watch().
      check();
    }
    if (context.terminating_) return true;
    context.arm_watchdog();  // Otherwise it fires only once.
    return false;
  };
  jsc::set_execution_time_limit(group_, std::chrono::duration<double>(watch_period_).count(), should_terminate, this);
}

}  // namespace tickloop::engine
