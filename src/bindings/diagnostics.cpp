// What script tells the recorder. diagnostics/recorder.hpp says what each call means.

#include "bindings/services.hpp"
#include "diagnostics/json.hpp"
#include "diagnostics/recorder.hpp"
#include "loop/loop.hpp"

namespace tickloop::bindings {
namespace {

using diagnostics::PlaceId;
using diagnostics::Recorder;

/// A script's number that stands for an id or an enumeration's member.
template <class Id>
Id as(std::uint64_t number) {
  return static_cast<Id>(number);
}

enum TimerFlag : unsigned { has_ref = 1, holds_loop = 2, background = 4, is_signal = 8, repeats = 16 };

struct ScriptSite : Site {
  static constexpr auto kScriptName = "Site";
  static void fields(auto field) {
    field("file", &Site::file);
    field("line", &Site::line);
    field("column", &Site::column);
    field("source", &Site::source);
  }
};

struct ScriptPlace {
  std::optional<ScriptSite> site;
  std::string package;
  std::optional<ScriptSite> package_site;
  std::vector<ScriptSite> callers;
  bool exempt = false;

  static constexpr auto kScriptName = "Place";
  static void fields(auto field) {
    field("site", &ScriptPlace::site);
    field("package", &ScriptPlace::package);
    field("packageSite", &ScriptPlace::package_site);
    field("callers", &ScriptPlace::callers);
    field("exempt", &ScriptPlace::exempt);
  }
};

void define_timer_events(Binding& binding, Recorder& recorder) {
  binding.enumeration<TimerFlag>("Flag");
  binding.enumeration<PendingWork::Kind>("Kind");
  // Only a timer that is being armed has a deadline: any other keeps the one that it had.
  binding.def("describeTimer",
              [&](std::uint64_t id, unsigned kind, unsigned flags, unsigned place, unsigned unref_place,
                  std::uint64_t fired, double delay, std::optional<double> deadline) {
                const diagnostics::Timer timer{.kind = as<PendingWork::Kind>(kind),
                                               .has_ref = (flags & has_ref) != 0,
                                               .holds_loop = (flags & holds_loop) != 0,
                                               .background = (flags & background) != 0,
                                               .is_signal = (flags & is_signal) != 0,
                                               .repeats = (flags & repeats) != 0,
                                               .place = as<PlaceId>(place),
                                               .unref_place = as<PlaceId>(unref_place),
                                               .fired = fired,
                                               .delay = loop::from_millis(delay).time_since_epoch(),
                                               .deadline = loop::from_millis(deadline.value_or(0))};
                if (deadline) {
                  recorder.arm(as<Recorder::TimerId>(id), timer);
                } else {
                  recorder.update(as<Recorder::TimerId>(id), timer);
                }
              });
  binding.def("releaseTimer", [&](std::uint64_t id) { recorder.release(as<Recorder::TimerId>(id)); });
}

void define_places(Binding& binding, Recorder& recorder) {
  binding.def("addPlace", [&](const ScriptPlace& given) {
    const auto share = [&](const std::optional<ScriptSite>& site) { return site ? recorder.share(*site) : nullptr; };
    diagnostics::Place place{.site = share(given.site),
                             .package = given.package,
                             .package_site = share(given.package_site),
                             .exempt = given.exempt};
    for (const Site& caller : given.callers) {
      place.callers.push_back(recorder.share(caller));
    }
    return static_cast<unsigned>(recorder.add_place(place));
  });
  binding.def("locate", [&](unsigned place, unsigned entry) {
    return static_cast<unsigned>(recorder.locate(as<PlaceId>(place), as<PlaceId>(entry)));
  });
}

void define_waits(Binding& binding, Recorder& recorder) {
  using diagnostics::Waits;
  Waits& waits = recorder.waits();
  binding.def("addAwait", [&](const ScriptSite& site, std::string name, bool is_top_level, bool exempt) {
    return static_cast<unsigned>(waits.add_await(
        {.name = std::move(name), .is_top_level = is_top_level, .site = recorder.share(site), .exempt = exempt}));
  });
  binding.def("suspend", [&](std::uint64_t call, unsigned await, std::uint64_t awaited_by) {
    waits.suspend(as<Waits::CallId>(call), as<Waits::AwaitId>(await), as<Waits::CallId>(awaited_by));
  });
  binding.def("resume", [&](std::uint64_t call) { waits.resume(as<Waits::CallId>(call)); });
}

void define_lists(Binding& binding, const Recorder& recorder) {
  using List = boundary::Typed<"object[]">;
  engine::Context& context = binding.context();
  binding.def("listPending", [&](bool is_detailed) -> List {
    using enum diagnostics::Detail;
    return context.parse_json(to_json(recorder.pending(), is_detailed ? detailed : plain));
  });
  binding.def("listWaiting", [&]() -> List { return context.parse_json(diagnostics::to_json(recorder.waiting())); });
}

}  // namespace

void define_diagnostics(Binding& binding, const Services& services) {
  Recorder& recorder = services.recorder;
  define_timer_events(binding, recorder);
  define_places(binding, recorder);
  define_waits(binding, recorder);
  define_lists(binding, recorder);
  binding.def("startRecording", [&] { recorder.start_recording(); });
  binding.def("beginCallback", [&](std::uint64_t timer) {
    recorder.begin_callback(as<Recorder::TimerId>(timer));
    if (const auto& source = services.loop.running_source()) recorder.begin_handle_event(source->entry, source->event);
  });
  binding.def("endCallback", [&] { recorder.end_callback(); });
  binding.def("openHandle", [&](std::uint64_t id, unsigned place) { recorder.open_handle(id, as<PlaceId>(place)); });
  binding.def("unrefHandle", [&](std::uint64_t id, unsigned place) { recorder.unref_handle(id, as<PlaceId>(place)); });
  binding.def("carryRequest", [&](std::uint64_t id, unsigned place, std::string label, bool body_is_unread) {
    recorder.carry_request(id, Recorder::Request{as<PlaceId>(place), std::move(label), body_is_unread});
  });
  binding.def("dropRequest", [&](std::uint64_t id) { recorder.carry_request(id, std::nullopt); });
  binding.def("noteExit", [&](unsigned place) { recorder.note_exit(as<PlaceId>(place)); });
}

}  // namespace tickloop::bindings
