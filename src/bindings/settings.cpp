#include "bindings/settings.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include "bindings/string_array.hpp"

namespace tickloop::bindings {
namespace {

constexpr std::size_t kNoLimit = std::numeric_limits<std::int32_t>::max();
constexpr std::array kRejectionModes = {"throw", "strict", "warn", "warn-with-error-code", "none"};

/// The date at which the script's clock read zero, in milliseconds since 1970.
double time_origin(const Options& options, const loop::Clock& clock) {
  using Millis = std::chrono::duration<double, std::milli>;
  const auto date = std::chrono::system_clock::now();
  if (options.clock == Clock::real) return Millis(date.time_since_epoch()).count() - loop::to_millis(clock.now());
  const auto start = options.epoch.value_or(std::chrono::floor<std::chrono::milliseconds>(date));
  return Millis(start.time_since_epoch()).count() - loop::to_millis(loop::Clock::kInjectedStart);
}

}  // namespace

engine::Value settings_binding(engine::Context& context, const Options& options, const loop::Clock& clock) {
  const engine::Value settings = context.object();
  const auto set = [&](std::string_view name, const auto& value) { settings.set(name, context.from(value)); };
  const auto limit = [&](std::string_view name, std::optional<std::size_t> chosen, std::size_t usual) {
    set(name, std::min(chosen.value_or(usual), kNoLimit));
  };

  const bool app = options.profile == Profile::app;
  set("profile", app ? "app" : "node");
  set("numericGlobalTimers", app);
  set("unrefReleasesLoop", !app);
  set("ticksAreMicrotasks", app);
  set("warnsOfBadDelays", !app);
  set("iteratorsEndAtOnce", app);
  limit("maxActiveTimers", options.limits.active_timers, app ? 4'096 : 16'777'216);
  limit("maxTimerArguments", options.limits.timer_arguments, app ? 1'024 : kNoLimit);
  limit("maxIteratorReads", options.limits.iterator_reads, 1'024);
  limit("maxIteratorBeats", options.limits.iterator_beats, 1'048'576);

  set("clockIsInjected", options.clock != Clock::real);
  set("timeOrigin", time_origin(options, clock));
  if (options.random_seed) set("randomSeed", std::to_string(*options.random_seed));

  set("unhandledRejections", kRejectionModes.at(static_cast<std::size_t>(options.unhandled_rejections)));
  set("printWarnings", options.print_warnings);
  set("traceWarnings", options.trace_warnings);
  set("allowsUninterruptible", !options.max_callback_time);
  settings.set("preloadRequires", string_array(context, options.preload_requires));
  settings.set("preloadImports", string_array(context, options.preload_imports));
  set("exposeGc", options.expose_gc);
  set("recordsSites", options.record_sites);
  set("writesTraces", !options.trace_file.empty() || !options.timeline_file.empty());
  return settings;
}

}  // namespace tickloop::bindings
