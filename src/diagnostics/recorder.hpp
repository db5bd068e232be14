#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>
#include <vector>

#include "diagnostics/output_file.hpp"
#include "diagnostics/timeline.hpp"
#include "diagnostics/trace.hpp"
#include "diagnostics/waits.hpp"
#include "loop/clock.hpp"
#include "loop/ledger.hpp"

namespace tickloop::diagnostics {

class Witness;

/// Knows what is pending and where it came from, and feeds the trace and the timeline.
///
/// Script tells it of each change as it happens, with sites already resolved. So it can answer without running script,
/// and still can after process.exit() or an uncaught error has destroyed the context.
///
/// It belongs to the loop's thread. But that thread may be blocked for good, so any other may call close_files().
class Recorder {
 public:
  /// Script numbers its timers and immediates in the order in which it makes them.
  enum class TimerId : std::uint64_t {};

  /// An HTTP request, as which the socket that carries it is reported.
  struct Request {
    PlaceId place;
    std::string label;
    bool body_is_unread;
  };

  /// An empty path means no such file. Throws std::system_error if one cannot be created.
  Recorder(const loop::Clock& clock, const loop::Ledger& ledger, const std::filesystem::path& trace_file,
           const std::filesystem::path& timeline_file);
  ~Recorder();

  /// Whether script reports changes. If not, timers are known only between its listing them and forget_timers().
  [[nodiscard]] bool recording() const { return recording_; }
  void start_recording() { recording_ = true; }
  void forget_timers();
  void set_witness(Witness& witness) { witness_ = &witness; }
  [[nodiscard]] const Places& places() const { return places_; }
  /// The trace and the timeline mark these.
  void add_disturbance(Disturbance disturbance);
  void amend_disturbance(std::size_t index, Disturbance::Kind kind, std::string what);
  [[nodiscard]] const std::vector<Disturbance>& disturbances() const { return disturbances_; }

  std::shared_ptr<const Site> share(Site site) { return places_.share(std::move(site)); }
  PlaceId add_place(const Place& place);
  /// For a call with none of the user's code on the stack: `place`, with the user's line that began the chain.
  /// `entry` is the line that called the same package earlier in this callback, if there is one.
  PlaceId locate(PlaceId place, PlaceId entry);

  /// Adds a timer, or replaces what is known of it.
  void arm(TimerId id, Timer timer);
  /// The same, but it keeps its deadline. This and release() do nothing if the timer is not pending.
  void update(TimerId id, Timer timer);
  void release(TimerId id);
  /// An id that is not pending stands for a callback that is no timer's.
  void begin_callback(TimerId id);
  /// A callback that is the host's direct call of the function of that name.
  void begin_call(std::string_view function);
  void end_callback();

  // `entry` is an id in the ledger.
  void open_handle(std::uint64_t entry, PlaceId place);
  void unref_handle(std::uint64_t entry, PlaceId place);
  void carry_request(std::uint64_t entry, std::optional<Request> request);
  void begin_handle_event(std::uint64_t entry, std::string_view event);

  Waits& waits() { return waits_; }
  void note_exit(PlaceId place) { exit_place_ = place; }

  /// The script has ended: until thaw(), pending() gives what is pending now, though handles close and time passes.
  void freeze();
  void thaw();

  /// Oldest first.
  [[nodiscard]] std::vector<PendingWork> pending() const;
  /// Parts of the same, for one who knows the work by its id.
  [[nodiscard]] std::optional<PendingWork> pending_timer(TimerId id) const;
  /// The entry must be in the ledger.
  [[nodiscard]] PendingWork pending_entry(std::uint64_t entry) const { return describe(*ledger_.entries().at(entry)); }
  using DescribedEntries = std::map<std::uint64_t, PendingWork>;
  [[nodiscard]] DescribedEntries describe_handles() const;
  [[nodiscard]] std::vector<WaitingFunction> waiting() const;
  /// What makes the simulated clock run at real speed, oldest first.
  [[nodiscard]] std::vector<PendingWork> slowing_the_clock() const;
  /// Where the script said that it would exit.
  [[nodiscard]] CallSites exit_stack() const;
  /// Completes the trace and the timeline, once. Throws std::system_error if one could not be written.
  void close_files();

 private:
  struct EntryPlaces {
    PlaceId place = PlaceId::unknown;
    PlaceId unref_place = PlaceId::unknown;
    std::optional<Request> request;
    /// What the trace has yet to draw, of the handle and of its request. The ledger forgets one before its last event.
    std::optional<Trace::Activity> own_span;
    std::optional<Trace::Activity> request_span;

    [[nodiscard]] PlaceId current() const { return request ? request->place : place; }
  };

  struct Ending {
    loop::Instant time;
    DescribedEntries handles;
  };

  struct RunningTimer {
    PlaceId place;
    loop::Instant began;
  };

  [[nodiscard]] loop::Instant now() const { return ending_ ? ending_->time : clock_.now(); }
  [[nodiscard]] std::vector<const Timer*> timers_by_age() const;
  [[nodiscard]] EntryPlaces places_of(std::uint64_t entry) const;
  [[nodiscard]] PendingWork describe(PlaceId place, PlaceId unref_place) const;
  [[nodiscard]] PendingWork describe(const loop::Ledger::Entry& entry) const;
  [[nodiscard]] PendingWork describe(const Timer& timer, loop::Instant now) const;
  void replace(Timer& known, const Timer& timer);
  void finish_callback(loop::Instant end);
  void end_span(std::optional<Trace::Activity>& span);
  void close_trace(loop::Instant end);
  void close_timeline(loop::Instant end);

  const loop::Clock& clock_;
  const loop::Ledger& ledger_;
  std::thread::id thread_ = std::this_thread::get_id();
  /// Held to change whatever close_files() reads.
  std::mutex mutex_;
  bool recording_ = false;
  Places places_;
  Waits waits_{clock_};
  PlaceId exit_place_ = PlaceId::unknown;
  loop::Instant last_callback_began_ = clock_.now();
  std::unordered_map<TimerId, Timer> timers_;
  std::map<std::uint64_t, EntryPlaces> handles_;
  std::optional<RunningTimer> running_;
  /// Where the running callback's timer or handle was made.
  PlaceId origin_ = PlaceId::unknown;
  std::optional<Ending> ending_;
  Witness* witness_ = nullptr;
  std::vector<Disturbance> disturbances_;

  std::unique_ptr<Trace> trace_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<OutputFile> timeline_file_;
};

/// Hears of timers, handles and callbacks with their places. It may move the clock before a callback, or after one.
class Witness {
 public:
  /// Also when its deadline moves.
  virtual void timer_armed(Recorder::TimerId id, const Timer& timer) = 0;
  virtual void timer_released(Recorder::TimerId id) = 0;
  virtual void entry_opened(std::uint64_t entry, PlaceId place) = 0;
  /// An id that is not pending stands for a callback that is no timer's.
  virtual void callback_begins(Recorder::TimerId id) = 0;
  virtual void callback_ended() = 0;

 protected:
  ~Witness() = default;
};

}  // namespace tickloop::diagnostics
