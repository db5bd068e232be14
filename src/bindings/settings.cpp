// The host's options. This is where a profile turns into the switches that script reads.

#include <algorithm>
#include <limits>

#include "bindings/services.hpp"
#include "engine/support.hpp"
#include "loop/loop.hpp"
#include "tickloop/options.hpp"

namespace tickloop::bindings {
namespace {

constexpr std::size_t kNoLimit = std::numeric_limits<std::int32_t>::max();

/// The date at which the script's clock read zero, in milliseconds since 1970.
double time_origin(const Options& options, const loop::Clock& clock) {
  using Millis = std::chrono::duration<double, std::milli>;
  const auto date = std::chrono::system_clock::now();
  if (options.clock == Clock::real) return Millis(date.time_since_epoch()).count() - loop::to_millis(clock.now());
  const auto start = options.epoch.value_or(std::chrono::floor<std::chrono::milliseconds>(date));
  return Millis(start.time_since_epoch()).count() - loop::to_millis(loop::Clock::kInjectedStart);
}

}  // namespace

void define_settings(Binding& settings, const Services& services) {
  const Options& options = services.options;
  const auto limit = [&](std::string_view name, std::optional<std::size_t> chosen, std::size_t usual) {
    settings.constant(name, std::min(chosen.value_or(usual), kNoLimit));
  };

  const bool app = options.profile == Profile::app;
  settings.constant("profile", options.profile);
  settings.constant("numericGlobalTimers", app);
  settings.constant("unrefReleasesLoop", !app);
  settings.constant("ticksAreMicrotasks", app);
  settings.constant("warnsOfBadDelays", !app);
  settings.constant("iteratorsEndAtOnce", app);
  limit("maxActiveTimers", options.limits.active_timers, app ? 4'096 : 16'777'216);
  limit("maxTimerArguments", options.limits.timer_arguments, app ? 1'024 : kNoLimit);
  limit("maxIteratorReads", options.limits.iterator_reads, 1'024);
  limit("maxIteratorBeats", options.limits.iterator_beats, 1'048'576);

  settings.constant("clockIsInjected", options.clock != Clock::real);
  settings.constant("timeOrigin", time_origin(options, services.loop.clock()));
  // In decimal, since it may have 64 bits.
  settings.constant("randomSeed",
                    options.random_seed ? std::optional(std::to_string(*options.random_seed)) : std::nullopt);

  settings.constant("unhandledRejections", options.unhandled_rejections);
  settings.constant("printWarnings", options.print_warnings);
  settings.constant("traceWarnings", options.trace_warnings);
  // Whether the script gets WebAssembly and SharedArrayBuffer, which a time limit could not stop.
  settings.constant("allowsUninterruptible", !options.max_callback_time);
  settings.constant("limitsHeap", options.max_heap.has_value());
  settings.constant("preloadRequires", options.preload_requires);
  settings.constant("preloadImports", options.preload_imports);
  settings.constant("engineVersion", engine::version());
  settings.constant("exposeGc", options.expose_gc);
  settings.constant("isTestFile", options.tests.supervisor != nullptr);
  settings.constant("recordsSites", options.record_sites);
  settings.constant("writesTraces", !options.trace_file.empty() || !options.timeline_file.empty());
}

}  // namespace tickloop::bindings
