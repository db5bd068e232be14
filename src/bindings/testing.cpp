// What node:test needs of its runtime and of its host.

#include <algorithm>

#include "bindings/services.hpp"
#include "boundary/callback.hpp"
#include "diagnostics/json.hpp"
#include "diagnostics/recorder.hpp"
#include "diagnostics/text.hpp"
#include "io/alarm.hpp"
#include "io/handles.hpp"
#include "loop/loop.hpp"
#include "tickloop/options.hpp"

namespace tickloop::bindings {
namespace {

void define_test_options(Binding& testing, const TestOptions& options) {
  testing.constant("namePatterns", options.name_patterns);
  testing.constant("skipPatterns", options.skip_patterns);
  testing.constant("only", options.only);
  testing.constant("reporters", options.reporters);
  testing.constant("destinations", options.reporter_destinations);
  testing.constant("timeout", static_cast<double>(options.timeout.count()));
  testing.constant("failsOnLeak", options.fail_on_leak);
  testing.constant("failsOnDropped", options.fail_on_dropped);
  testing.def("report", [&](std::string_view event) { options.supervisor->on_event(event); });
}

/// Milliseconds on the system's steady clock, whatever the script's clock is.
void define_real_time(Binding& testing, const Services& services) {
  using Millis = std::chrono::duration<double, std::milli>;
  const auto alarm = std::make_shared<std::optional<io::Alarm>>();
  testing.def("realTime", [] { return Millis(std::chrono::steady_clock::now().time_since_epoch()).count(); });
  testing.def("onDeadline", [&services, alarm](boundary::Callback<> callback) {
    alarm->emplace(services.handles.poller(), [&loop = services.loop, callback] {
      loop.enqueue({.event = "deadline"}, [callback] { callback.dispatch(); });
    });
  });
  testing.def("onInterrupt", [&services](boundary::Callback<> callback) {
    services.options.tests.supervisor->on_start([&loop = services.loop, callback] {
      loop.enqueue({.event = "interrupt"}, [callback] { callback.dispatch(); });
    });
  });
  testing.def("setDeadline", [&services, alarm](std::optional<double> millis) {
    std::optional<loop::RealInstant> deadline;
    if (millis) deadline.emplace(std::chrono::ceil<loop::Duration>(Millis(*millis)));
    alarm->value().set(deadline);
    if (const auto& supervisor = services.options.tests.supervisor) supervisor->on_deadline(deadline);
  });
}

/// Each description is an entry of tickloop:diagnostics' detailed list, as a list of one.
void define_pending_work(Binding& testing, const Services& services) {
  const diagnostics::Recorder& recorder = services.recorder;
  const auto as_json = [](const PendingWork& work) { return to_json({&work, 1}, diagnostics::Detail::detailed); };
  testing.def("holdsLoop", [&] { return services.loop.ledger().holds_loop(); });
  testing.def("describeTimer", [&recorder, as_json](std::uint64_t id) {
    const auto work = recorder.pending_timer(diagnostics::Recorder::TimerId{id});
    return work ? std::optional(as_json(*work)) : std::nullopt;
  });
  testing.def("describeHandles", [&recorder, as_json] {
    std::vector<std::tuple<std::uint64_t, std::string>> handles;
    for (const auto& [id, work] : recorder.describe_handles()) {
      handles.emplace_back(id, as_json(work));
    }
    return handles;
  });
}

}  // namespace

void define_testing(Binding& testing, const Services& services) {
  define_test_options(testing, services.options.tests);
  define_real_time(testing, services);
  define_pending_work(testing, services);
  testing.def("printable", [](std::string_view text) { return diagnostics::printable(text); });
  testing.def("formatDuration",
              [](double millis) { return diagnostics::format_duration(loop::from_millis(millis).time_since_epoch()); });
}

}  // namespace tickloop::bindings
