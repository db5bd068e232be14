#include "bindings/diagnostics.hpp"

#include <array>
#include <memory>

#include "diagnostics/json.hpp"

namespace tickloop::bindings {
namespace {

using diagnostics::PlaceId;
using diagnostics::Recorder;
using diagnostics::Waits;
using engine::Arguments;
using engine::Value;

/// Script writes an event's fields to shared memory and then makes a direct call, which has no arguments to convert.
class Event {
 public:
  enum Field : std::size_t {
    type,
    id,
    place,
    other_place,
    kind,
    flags,
    delay,
    deadline,
    fired,
    awaited_by,
    field_count
  };
  enum Type : std::size_t {
    arm,
    update,
    release,
    call,
    settle,
    locate,
    open_handle,
    unref_handle,
    handle_event,
    exit,
    suspend,
    resume
  };
  enum Flag : std::size_t { has_ref = 1, holds_loop = 2, background = 4, is_signal = 8, repeats = 16 };

  std::span<double> fields() { return fields_; }

  /// Returns the place that `locate` asks for.
  PlaceId deliver(Recorder& recorder) const {
    const auto timer_id = read<Recorder::TimerId>(id);
    switch (read<Type>(type)) {
      case arm:
        recorder.arm(timer_id, timer());
        break;
      case update:
        recorder.update(timer_id, timer());
        break;
      case release:
        recorder.release(timer_id);
        break;
      case call:
        recorder.begin_callback(timer_id);
        break;
      case settle:
        recorder.end_callback();
        break;
      case locate:
        return recorder.locate(read<PlaceId>(place), read<PlaceId>(other_place));
      case open_handle:
        recorder.open_handle(read(id), read<PlaceId>(place));
        break;
      case unref_handle:
        recorder.unref_handle(read(id), read<PlaceId>(place));
        break;
      case handle_event:
        recorder.begin_handle_event(read(id));
        break;
      case exit:
        recorder.note_exit(read<PlaceId>(place));
        break;
      case suspend:
        recorder.waits().suspend(read<Waits::CallId>(id), read<Waits::AwaitId>(place), read<Waits::CallId>(awaited_by));
        break;
      case resume:
        recorder.waits().resume(read<Waits::CallId>(id));
        break;
    }
    return PlaceId::unknown;
  }

 private:
  template <class Whole = std::uint64_t>
  [[nodiscard]] Whole read(Field field) const {
    return static_cast<Whole>(static_cast<std::uint64_t>(fields_[field]));
  }

  [[nodiscard]] diagnostics::Timer timer() const {
    const auto has = [this](Flag flag) { return (read(flags) & flag) != 0; };
    return {.kind = read<PendingWork::Kind>(kind),
            .has_ref = has(has_ref),
            .holds_loop = has(holds_loop),
            .background = has(background),
            .is_signal = has(is_signal),
            .repeats = has(repeats),
            .place = read<PlaceId>(place),
            .unref_place = read<PlaceId>(other_place),
            .fired = read(fired),
            .delay = loop::from_millis(fields_[delay]).time_since_epoch(),
            .deadline = loop::from_millis(fields_[deadline])};
  }

  std::array<double, field_count> fields_{};
};

Value event_layout(engine::Context& context) {
  const Value layout = context.object();
  const auto name = [&](std::string_view key, auto value) { layout.set(key, context.from(static_cast<int>(value))); };
  name("TYPE", Event::type);
  name("ID", Event::id);
  name("PLACE", Event::place);
  name("OTHER_PLACE", Event::other_place);
  name("KIND", Event::kind);
  name("FLAGS", Event::flags);
  name("DELAY", Event::delay);
  name("DEADLINE", Event::deadline);
  name("FIRED", Event::fired);
  name("AWAITED_BY", Event::awaited_by);

  name("ARM", Event::arm);
  name("UPDATE", Event::update);
  name("RELEASE", Event::release);
  name("CALL", Event::call);
  name("SETTLE", Event::settle);
  name("LOCATE", Event::locate);
  name("OPEN_HANDLE", Event::open_handle);
  name("UNREF_HANDLE", Event::unref_handle);
  name("HANDLE_EVENT", Event::handle_event);
  name("EXIT", Event::exit);
  name("SUSPEND", Event::suspend);
  name("RESUME", Event::resume);

  name("HAS_REF", Event::has_ref);
  name("HOLDS_LOOP", Event::holds_loop);
  name("BACKGROUND", Event::background);
  name("IS_SIGNAL", Event::is_signal);
  name("REPEATS", Event::repeats);

  name("TIMEOUT", PendingWork::Kind::timeout);
  name("INTERVAL", PendingWork::Kind::interval);
  name("IMMEDIATE", PendingWork::Kind::immediate);
  return layout;
}

std::shared_ptr<const Site> read_site(Recorder& recorder, Value site) {
  if (!site.is_object()) return nullptr;
  return recorder.share({.file = site.get("file").to_string(),
                         .line = site.get("line").to_int(),
                         .column = site.get("column").to_int(),
                         .source = site.get("source").to_string()});
}

}  // namespace

Value diagnostics_binding(engine::Context& context, Recorder& recorder) {
  const auto event = std::make_shared<Event>();
  const Value binding = context.object();
  binding.set("layout", event_layout(context));
  binding.set("event", context.view(event->fields()));
  binding.set("deliver", context.direct_function([event, &recorder] {  //
    return static_cast<double>(event->deliver(recorder));
  }));

  context.define(binding, "startRecording", [&recorder](const Arguments&) { recorder.start_recording(); });
  context.define(binding, "addPlace", [&recorder](const Arguments& args) {
    diagnostics::Place place{.site = read_site(recorder, args[0].get("site")),
                             .package = args[0].get("package").to_string(),
                             .package_site = read_site(recorder, args[0].get("packageSite")),
                             .exempt = args[0].get("exempt").to_boolean()};
    const Value callers = args[0].get("callers");
    for (std::size_t index = 0; index < callers.length(); ++index) {
      place.callers.push_back(read_site(recorder, callers.at(index)));
    }
    return static_cast<double>(recorder.add_place(place));
  });
  context.define(binding, "addAwait", [&recorder](const Arguments& args) {
    return static_cast<double>(recorder.waits().add_await({.name = args[1].to_string(),
                                                           .is_top_level = args[2].to_boolean(),
                                                           .site = read_site(recorder, args[0]),
                                                           .exempt = args[3].to_boolean()}));
  });
  context.define(binding, "listPending", [&context, &recorder](const Arguments& args) {
    using enum diagnostics::Detail;
    return context.parse_json(to_json(recorder.pending(), args[0].to_boolean() ? detailed : plain));
  });
  context.define(binding, "listWaiting", [&context, &recorder](const Arguments&) {  //
    return context.parse_json(diagnostics::to_json(recorder.waiting()));
  });
  return binding;
}

}  // namespace tickloop::bindings
