#include "engine/setup.hpp"

#include <glib.h>
#include <jsc/jsc.h>

#include <csignal>
#include <memory>
#include <mutex>

#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

/// Options freeze when the first context is made, and setting one later crashes.
void configure_engine() {
  // The default, SIGUSR1, would crash the process when sent from outside.
  jsc::configure_signal_for_gc(SIGRTMIN + 6);
  jsc_options_set_boolean("useTailCalls", FALSE);                  // Tail calls drop frames from stack traces.
  jsc_options_set_boolean("useExplicitResourceManagement", TRUE);  // Symbol.dispose.
  jsc_options_set_boolean("usePollingTraps", TRUE);                // Otherwise the watchdog discards compiled code.
  // With 16 GB of memory or more, the engine lets the heap reach four times what survived the last collection. What
  // awaits a FinalizationRegistry survives one, so at that rate abandoned timeout signals make the heap grow for ever.
  jsc_options_set_double("heapGrowthMaxIncrease", 1.0);
}

/// The engine adopts the thread-default GMainContext that it finds at its first use on a thread, for good. Giving it a
/// private one leaves a GLib host's own untouched.
GMainContext* main_context() {
  thread_local const std::unique_ptr<GMainContext, void (*)(GMainContext*)> context(g_main_context_new(),
                                                                                    g_main_context_unref);
  return context.get();
}

struct Schedule {
  GPollFD wake_up{};
  int timeout_ms = -1;
};

Schedule query_schedule() {
  Schedule schedule;
  int priority = 0;
  g_main_context_acquire(main_context());
  g_main_context_prepare(main_context(), &priority);
  g_main_context_query(main_context(), priority, &schedule.timeout_ms, &schedule.wake_up, 1);
  g_main_context_release(main_context());
  return schedule;
}

}  // namespace

OpaqueJSContext* create_global_context() {
  static std::once_flag configured;
  g_main_context_push_thread_default(main_context());
  std::call_once(configured, configure_engine);
  JSGlobalContextRef context = JSGlobalContextCreate(nullptr);
  g_main_context_pop_thread_default(main_context());
  return context;
}

int housekeeping::fd() {
  return query_schedule().wake_up.fd;
}

void housekeeping::run() {
  g_main_context_iteration(main_context(), FALSE);
}

std::optional<std::chrono::milliseconds> housekeeping::delay() {
  const int timeout_ms = query_schedule().timeout_ms;
  if (timeout_ms < 0) return std::nullopt;
  return std::chrono::milliseconds(timeout_ms);
}

}  // namespace tickloop::engine
