#include "bindings/diagnostics.hpp"

#include <array>
#include <memory>

namespace tickloop::bindings {
namespace {

using diagnostics::PlaceId;
using diagnostics::Recorder;
using engine::Arguments;
using engine::Value;

/// Script writes an event's fields to shared memory and then makes a direct call, which has no arguments to convert.
class Event {
 public:
  enum Field : std::size_t { type, id, place, other_place, kind, flags, delay, deadline, fired, field_count };
  enum Type : std::size_t { arm, update, release, call, settle, locate, open_handle, unref_handle, handle_event };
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

  name("ARM", Event::arm);
  name("UPDATE", Event::update);
  name("RELEASE", Event::release);
  name("CALL", Event::call);
  name("SETTLE", Event::settle);
  name("LOCATE", Event::locate);
  name("OPEN_HANDLE", Event::open_handle);
  name("UNREF_HANDLE", Event::unref_handle);
  name("HANDLE_EVENT", Event::handle_event);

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

std::shared_ptr<const Site> read_site(diagnostics::Places& places, Value site) {
  if (!site.is_object()) return nullptr;
  return places.share({.file = site.get("file").to_string(),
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
  context.define(binding, "addPlace", [&places = recorder.places()](const Arguments& args) {
    return static_cast<double>(places.add({.site = read_site(places, args[0]),
                                           .package = args[1].to_string(),
                                           .package_site = read_site(places, args[2])}));
  });
  context.define(binding, "report", [&context, &recorder](const Arguments&) {  //
    return context.parse_json(explain_json(recorder.pending()));
  });
  return binding;
}

}  // namespace tickloop::bindings
