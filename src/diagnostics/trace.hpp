#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "diagnostics/output_file.hpp"
#include "diagnostics/timer.hpp"

namespace tickloop::diagnostics {

/// Streams a run to a file in the Trace Event format, keeping nothing of an event once it is written.
///
/// A viewer ties each end of an arrow to the slice that is open at its time. On an injected clock callbacks take no
/// time and many share an instant, so a slice lasts at least two nanoseconds and starts where the last one ended at the
/// earliest. An arrow's ends are never on a slice's edge.
///
/// A host that moves the clock itself wants to know what a frame cost. There a slice starts at the script's time, and
/// lasts for the real time that it took.
class Trace {
 public:
  /// A handle or a request.
  struct Activity {
    PendingWork::Kind kind;
    std::string label;
    PlaceId place;
    loop::Instant began;
  };

  enum class Durations { on_the_clock, real };

  Trace(const std::filesystem::path& file, const Places& places, loop::Instant start, Durations durations);

  /// `timer` is null for a callback that is no timer's.
  void begin_callback(const Timer* timer, loop::Instant now);
  /// The callback that has just begun is that event of that handle or request.
  void attribute_callback(const Activity& source, std::string_view event);
  /// The host calls the script's function of that name. Inside a callback, that is part of the callback's slice.
  void begin_call(std::string_view name, loop::Instant now);
  void end_callback(loop::Instant now);
  /// Where an arrow that is drawn from the running callback starts.
  loop::Instant arrow_tail(loop::Instant now);
  /// Marks what became of a timer that did not fire.
  void add_fate(std::string_view fate, const Timer& timer, loop::Instant now);
  /// Draws the whole life of a handle or a request, on a track of its own.
  void add_span(std::string_view fate, const Activity& activity, loop::Instant end);
  /// Puts them on a track of their own.
  void add_disturbances(std::span<const Disturbance> disturbances);
  /// Throws std::system_error if anything could not be written.
  void close();

 private:
  /// To Perfetto a mark is a slice too, which stays open until the next. On the callbacks' track it would catch every
  /// arrow that starts after it.
  enum class Track { callbacks = 1, fates = 2, disturbances = 3 };

  struct Slice {
    std::optional<Timer> timer;
    loop::Instant began;
    loop::Duration lateness;
    /// The category, name and arguments of a handle's or a request's callback, or of a direct call.
    std::string source_json;
    loop::RealInstant really_began;
  };

  /// Pieces of JSON that are the same for every event from one place.
  struct PlaceJson {
    /// The rest of a string that began with the kind.
    std::string name_end;
    std::string arguments;
  };

  /// Where that time on the script's clock lies in the trace.
  [[nodiscard]] loop::Instant placed(loop::Instant now) const;
  const PlaceJson& json_of(PlaceId id);
  std::string json_of(const Activity& activity, std::string_view detail, std::string_view value);
  void write(std::string_view event, loop::Instant time, Track track = Track::callbacks);
  void write_timer_slice(const Timer& timer, loop::Duration duration);

  OutputFile file_;
  const Places& places_;
  loop::Instant start_;
  Durations durations_;
  std::filesystem::path folder_;
  std::unordered_map<PlaceId, PlaceJson> place_json_;
  std::optional<Slice> running_;
  /// The next slice begins here at the earliest.
  loop::Instant cursor_;
  std::uint64_t slices_ = 0;
  std::uint64_t spans_ = 0;
};

}  // namespace tickloop::diagnostics
