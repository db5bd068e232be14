#pragma once

#include <map>

#include "schedules/chronicle.hpp"
#include "tickloop/explore.hpp"

namespace tickloop::schedules {

/// Makes a run follow a schedule. Tasks come to it at the loop's door, and callbacks by way of the recorder, which
/// knows their lines. No built-in knows of it.
class Director final : public loop::Policy, public diagnostics::Witness {
 public:
  /// It must outlive every use of the loop and the recorder.
  Director(const Disturbances& disturbances, loop::Loop& loop, diagnostics::Recorder& recorder);

  void start_log() { chronicle_.start_log(); }
  /// Once, after start_log().
  RunLog take_log();
  [[nodiscard]] ScheduleReport report() const;
  [[nodiscard]] std::uint64_t callbacks() const { return callbacks_; }

  void arrive(loop::Task task) override;
  void begin_turn(std::deque<loop::Task>& tasks) override;
  bool admit(loop::Task& task) override;
  void finish() override;
  void drop_tasks() override;
  [[nodiscard]] bool has_ready_tasks() const override;
  [[nodiscard]] loop::Instant next_release() const override;
  std::size_t admit_bytes(std::uint64_t reader, const loop::Parcel& parcel, std::size_t room, bool joins) override;
  [[nodiscard]] bool is_holding(std::uint64_t reader) const override { return holds_.contains(reader); }
  [[nodiscard]] std::uint32_t moment() const override { return chronicle_.current(); }
  void note_outsider() override { had_outsiders_ = true; }

  void timer_armed(Chronicle::TimerId id, const diagnostics::Timer& timer) override { chronicle_.arm_timer(id, timer); }
  void timer_released(Chronicle::TimerId id) override { chronicle_.release_timer(id); }
  void entry_opened(std::uint64_t entry, diagnostics::PlaceId place) override;
  void callback_begins(Chronicle::TimerId id) override;
  void callback_ended() override;

 private:
  /// The tasks of one source that a delay is holding up.
  struct Hold {
    loop::Instant until;
    std::uint32_t turns;
    std::vector<loop::Task> tasks;
  };

  /// A stall whose event has begun.
  struct Stall {
    Disturbance disturbance;
    PendingWork subject;
  };

  /// Delayed data, which may yet be read along with what was written meanwhile.
  struct LateData {
    Disturbance delay;
    std::size_t mark;
    int writes = 0;
  };

  /// The first in the plan with that action, at that point or after it.
  [[nodiscard]] Disturbances::const_iterator planned_from(Action action, const Point& point) const;
  /// Takes it out of the plan.
  std::optional<Disturbance> take(Action action, const Point& point);
  template <class Describe>
  Event* pass(Chronicle::Subject& subject, const Point& point, Describe describe);
  void hold(std::uint64_t entry, const Disturbance& delay);
  void hold_bytes(std::uint64_t reader, const Disturbance& delay, const loop::Parcel& parcel, bool joins);
  void note_join(std::uint64_t reader, bool joins);
  void stall(Action action);
  void mark(const Disturbance& met, tickloop::Disturbance::Kind kind, const PendingWork& subject, std::string text);

  loop::Loop& loop_;
  diagnostics::Recorder& recorder_;
  Chronicle chronicle_;
  /// Those that the run has not come to, sorted.
  Disturbances plan_;
  std::size_t planned_;
  std::vector<loop::Task> arrivals_;
  /// By entry.
  std::map<std::uint64_t, Hold> holds_;
  std::map<std::uint64_t, LateData> late_data_;
  std::vector<Stall> stalls_;
  /// The event of the callback that is running, if one is.
  std::optional<EventIndex> callback_event_;
  std::uint64_t callbacks_ = 0;
  bool had_outsiders_ = false;
};

}  // namespace tickloop::schedules
