#include "engine/setup.hpp"

#include <glib.h>
#include <jsc/jsc.h>

#include <atomic>
#include <csignal>
#include <memory>
#include <stdexcept>
#include <string>

#include "engine/address_space.hpp"
#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/support.hpp"

namespace tickloop::engine {
namespace {

void set_option(const char* name, bool value) {
  require_option(name, jsc_options_set_boolean(name, value ? TRUE : FALSE) != FALSE);
}

void set_option(const char* name, double value) {
  require_option(name, jsc_options_set_double(name, value) != FALSE);
}

std::atomic<bool> scripts_are_short = false;

void set_option(const char* name, int value) {
  require_option(name, jsc_options_set_int(name, value) != FALSE);
}

/// The contexts of a group share one count of each function's calls, and little of its machine code. So a function that
/// the whole series has made warm is compiled again in every context, which then ends before that pays.
void delay_compiling() {
  set_option("thresholdForJITAfterWarmUp", 5'000);
  set_option("thresholdForOptimizeAfterWarmUp", 20'000);
}

/// Options freeze when the first context is made, and setting one later crashes.
int configure_engine(int collector_signal) {
  require_supported_version();
  fit_address_space();
  jsc::configure_signal_for_gc(collector_signal);
  set_option("useTailCalls", false);                  // Tail calls drop frames from stack traces.
  set_option("useExplicitResourceManagement", true);  // Symbol.dispose.
  set_option("usePollingTraps", true);                // Otherwise the watchdog discards compiled code.
  set_option("useSharedArrayBuffer", true);           // Atomics.wait() is how a script sleeps without yielding.
  // Stacks get the callers that await from js/core/async, so 2.54 would name each twice. 2.50 has no such option.
  jsc_options_set_boolean("useAsyncStackTrace", FALSE);
  // With 16 GB of memory or more, the engine lets the heap reach four times what survived the last collection. What
  // awaits a FinalizationRegistry survives one, so at that rate abandoned timeout signals make the heap grow for ever.
  set_option("heapGrowthMaxIncrease", 1.0);
  // By default the first compiler gets a function at its 34th call, so that even start-up would need the compilers'
  // threads.
  set_option("thresholdForJITAfterWarmUp", 2'000);
  // The last compiler takes milliseconds for a function, and by default gets each one that has been called 4,000 times.
  // Few of those repay it, and on a small machine it takes a processor from the threads that do I/O.
  set_option("thresholdForFTLOptimizeAfterWarmUp", 250'000);
  if (scripts_are_short) delay_compiling();
  // The timer that collects an idle heap asks this handler, and crashes if it cannot be made. By then this thread and
  // its run loop may be gone, so make it now.
  jsc::initialize_main_thread();
  jsc::memory_pressure_handler();
  return collector_signal;
}

void configure_engine_once(std::optional<int> signal) {
  if (signal && *signal != SIGUSR1 && *signal != SIGUSR2 && (*signal < SIGRTMIN || *signal > SIGRTMAX)) {
    throw std::invalid_argument("collector_signal must be SIGUSR1, SIGUSR2 or a real-time signal");
  }
  // The engine's default, SIGUSR1, would crash the process when sent from outside.
  static const int fixed = configure_engine(signal.value_or(SIGRTMIN + 6));
  if (signal.value_or(fixed) != fixed) {
    throw std::invalid_argument("the first runtime has fixed collector_signal at " + std::to_string(fixed));
  }
}

/// The engine adopts the thread-default GMainContext that it finds at its first use on a thread, for good. Giving it a
/// private one leaves a GLib host's own untouched.
GMainContext* main_context() {
  thread_local const std::unique_ptr<GMainContext, void (*)(GMainContext*)> context(g_main_context_new(),
                                                                                    g_main_context_unref);
  return context.get();
}

/// While it exists, the private context is the thread's default.
using DefaultContext = std::unique_ptr<GMainContext, void (*)(GMainContext*)>;
DefaultContext push_default_context() {
  g_main_context_push_thread_default(main_context());
  return {main_context(), g_main_context_pop_thread_default};
}

using RealTime = std::chrono::steady_clock;
thread_local constinit std::optional<RealTime::time_point> due_time;

/// Goes through an iteration of the private context up to, but not including, its dispatch. Returns its descriptor.
int read_schedule() {
  GPollFD wake_up{};
  int priority = 0;
  int timeout_ms = -1;
  g_main_context_acquire(main_context());
  // Twice, since a change made before the first round has drained the descriptor would otherwise be missed.
  for (const int events : {int{G_IO_IN}, 0}) {
    g_main_context_prepare(main_context(), &priority);
    g_main_context_query(main_context(), priority, &timeout_ms, &wake_up, 1);
    wake_up.revents = static_cast<gushort>(events);
    g_main_context_check(main_context(), priority, &wake_up, 1);
  }
  g_main_context_release(main_context());
  due_time = timeout_ms < 0 ? std::nullopt : std::optional(RealTime::now() + std::chrono::milliseconds(timeout_ms));
  return wake_up.fd;
}

}  // namespace

OpaqueJSContext* create_global_context(std::optional<int> collector_signal, GroupOrigin* origin) {
  const DefaultContext pushed = push_default_context();
  configure_engine_once(collector_signal);
  if (origin == nullptr) return JSGlobalContextCreate(nullptr);
  const SpareGroup spare = take_spare_group();
  *origin = spare.origin;
  if (spare.group == nullptr) return JSGlobalContextCreate(nullptr);
  JSGlobalContextRef context = JSGlobalContextCreateInGroup(spare.group, nullptr);
  JSContextGroupRelease(spare.group);
  return context;
}

void expect_short_scripts() {
  scripts_are_short = true;
}

int housekeeping::fd() {
  return read_schedule();
}

void housekeeping::reschedule() {
  read_schedule();
}

void housekeeping::run_if_due() {
  if (!next_time() || *due_time > RealTime::now()) return;
  g_main_context_iteration(main_context(), FALSE);
  read_schedule();
}

std::optional<RealTime::time_point> housekeeping::next_time() {
  return Context::any_entered() ? std::nullopt : due_time;
}

}  // namespace tickloop::engine
