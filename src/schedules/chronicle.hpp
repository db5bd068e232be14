#pragma once

#include <array>
#include <unordered_map>

#include "diagnostics/recorder.hpp"
#include "loop/loop.hpp"
#include "schedules/run_log.hpp"

namespace tickloop::schedules {

/// Gives each event of a run its Point, and writes the log that the search reads, if one is wanted.
class Chronicle {
 public:
  using TimerId = diagnostics::Recorder::TimerId;

  /// A timer, a handle or a request.
  struct Subject {
    std::uint16_t line = 0;
    std::uint32_t number = 0;
    /// A hash of its line and of that line's callers.
    std::uint64_t place = 0;
    bool is_immediate = false;
    std::array<std::uint32_t, kEventKinds> steps{};
    EventIndex cause = kNoEvent;
    EventIndex previous = kNoEvent;
    /// Its entry in the log's deadlines, while it has one that is pending.
    std::optional<std::size_t> deadline;

    /// The point of its next event of that kind.
    [[nodiscard]] Point next(EventKind kind) const {
      return {kind, line, number, steps.at(static_cast<std::size_t>(kind))};
    }
  };

  Chronicle(loop::Loop& loop, const diagnostics::Places& places) : loop_(loop), places_(places) {}

  void start_log() { log_.emplace(); }
  /// Null unless start_log() was called.
  RunLog* log() { return log_ ? &*log_ : nullptr; }

  void arm_timer(TimerId id, const diagnostics::Timer& timer);
  void release_timer(TimerId id);
  /// Null if it is not pending.
  Subject* find_timer(TimerId id);
  /// The subject for an id in the ledger. `place` counts only if it is new.
  Subject& entry(std::uint64_t id, diagnostics::PlaceId place = diagnostics::PlaceId::unknown);
  void forget_entry(std::uint64_t id) { entries_.erase(id); }
  Subject& main_script() { return main_script_; }

  /// Adds an event, which is the cause of what is armed, requested or written from then on. Null if it is not logged.
  Event* add(Subject& subject, const Point& point);
  void add_deadline(Subject& subject, EventKind kind, loop::Instant due);
  void end_deadline(Subject& subject);
  void count_turn() { ++turn_; }

  [[nodiscard]] EventIndex current() const { return current_; }
  void return_to(EventIndex event) { current_ = event; }
  /// Null if it is not logged.
  Event* current_event() { return current_ == kNoEvent ? nullptr : &log_->events[current_]; }
  [[nodiscard]] Time now() const { return loop_.clock().now() - loop::Clock::kInjectedStart; }

 private:
  Subject make_subject(std::string_view type, diagnostics::PlaceId id);
  [[nodiscard]] EventIndex latest() const;

  loop::Loop& loop_;
  const diagnostics::Places& places_;
  std::optional<RunLog> log_;
  Subject main_script_;
  std::unordered_map<TimerId, Subject> timers_;
  std::unordered_map<std::uint64_t, Subject> entries_;
  std::unordered_map<std::uint16_t, std::uint32_t> made_by_line_;
  EventIndex current_ = kNoEvent;
  std::uint32_t turn_ = 0;
};

}  // namespace tickloop::schedules
