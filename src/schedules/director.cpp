#include "schedules/director.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "schedules/cuts.hpp"
#include "schedules/sentences.hpp"

namespace tickloop::schedules {
namespace {

using MarkKind = tickloop::Disturbance::Kind;

/// Only so many reads at the start of a run have their bytes looked at.
constexpr EventIndex kMostExamined = 20'000;

EventKind kind_of(std::string_view event) {
  using enum EventKind;
  constexpr std::array<std::pair<std::string_view, EventKind>, 11> kKinds{{{"data", data},
                                                                           {"started", request_start},
                                                                           {"resumed", request_middle},
                                                                           {"completed", request_end},
                                                                           {"connect", connect},
                                                                           {"connected", connected},
                                                                           {"connection", accept},
                                                                           {"end", end_of_stream},
                                                                           {"message", datagram},
                                                                           {"exited", child_exit},
                                                                           {"closed", closed}}};
  const auto* const found = std::ranges::find(kKinds, event, [](const auto& pair) { return pair.first; });
  return found == kKinds.end() ? other : found->second;
}

}  // namespace

Director::Director(const Disturbances& disturbances, loop::Loop& loop, diagnostics::Recorder& recorder)
    : loop_(loop),
      recorder_(recorder),
      chronicle_(loop, recorder.places()),
      plan_(disturbances),
      planned_(disturbances.size()) {
  std::ranges::sort(plan_);
  loop.set_policy(*this);
  recorder.set_witness(*this);
}

RunLog Director::take_log() {
  RunLog log = std::exchange(*chronicle_.log(), {});
  log.callbacks = callbacks_;
  log.length = chronicle_.now();
  chronicle_.return_to(kNoEvent);
  return log;
}

ScheduleReport Director::report() const {
  const std::vector<tickloop::Disturbance>& met = recorder_.disturbances();
  return {.disturbances = met, .unmet = planned_ - met.size(), .had_outsiders = had_outsiders_};
}

Disturbances::const_iterator Director::planned_from(Action action, const Point& point) const {
  return std::ranges::lower_bound(plan_, Disturbance{action, point});
}

std::optional<Disturbance> Director::take(Action action, const Point& point) {
  const auto found = planned_from(action, point);
  if (found == plan_.end() || !found->is_at({action, point})) return std::nullopt;
  const Disturbance taken = *found;
  plan_.erase(found);
  return taken;
}

void Director::mark(const Disturbance& met, MarkKind kind, const PendingWork& subject, std::string text) {
  CallSites stack = subject.callers;
  if (const auto& site = subject.site ? subject.site : subject.package_site) stack.insert(stack.begin(), site);
  recorder_.add_disturbance({.kind = kind,
                             .time = chronicle_.now(),
                             .length = std::chrono::milliseconds(met.millis),
                             .what = std::move(text),
                             .stack = std::move(stack)});
  if (RunLog* const log = chronicle_.log()) {
    log->met.push_back(met);
    log->last_disturbed = static_cast<EventIndex>(log->events.size());
  }
}

/// The event happens. `describe` gives its subject, if a stall needs that.
template <class Describe>
Event* Director::pass(Chronicle::Subject& subject, const Point& point, Describe describe) {
  for (const Action action : {Action::stall_before, Action::stall_after}) {
    if (const std::optional<Disturbance> stall = take(action, point)) stalls_.push_back({*stall, describe()});
  }
  return chronicle_.add(subject, point);
}

void Director::entry_opened(std::uint64_t entry, diagnostics::PlaceId place) {
  chronicle_.entry(entry, place);
  had_outsiders_ |= loop_.ledger().has_entries_at(loop::Pace::real_time);
}

void Director::arrive(loop::Task task) {
  chronicle_.entry(task.source.entry).cause = chronicle_.current();
  arrivals_.push_back(std::move(task));
}

void Director::begin_turn(std::deque<loop::Task>& tasks) {
  chronicle_.count_turn();
  had_outsiders_ |= loop_.ledger().has_entries_at(loop::Pace::real_time);
  for (auto each = holds_.begin(); each != holds_.end();) {
    auto& [entry, hold] = *each;
    if (hold.until > loop_.clock().now() || hold.turns-- > 0) {
      ++each;
      continue;
    }
    chronicle_.end_deadline(chronicle_.entry(entry));
    std::ranges::move(hold.tasks, std::back_inserter(tasks));
    each = holds_.erase(each);
  }
  // As in Node, where a connecting socket is the last to join the set that is polled.
  std::ranges::stable_partition(arrivals_, [](const loop::Task& task) { return task.source.event != "connected"; });
  std::ranges::move(arrivals_, std::back_inserter(tasks));
  arrivals_.clear();
}

bool Director::admit(loop::Task& task) {
  const std::uint64_t entry = task.source.entry;
  if (!loop_.ledger().entries().contains(entry)) {
    if (!callback_event_) chronicle_.return_to(kNoEvent);
    return true;
  }
  had_outsiders_ |= task.source.event == "settled";
  Chronicle::Subject& subject = chronicle_.entry(entry);
  const Point point = subject.next(kind_of(task.source.event));
  if (can_be_delayed(point.kind) && point.kind != EventKind::data && !is_holding(entry)) {
    if (const std::optional<Disturbance> delay = take(Action::delay, point)) {
      const PendingWork work = recorder_.pending_entry(entry);
      mark(*delay, MarkKind::delay, work, delay_sentence(*delay, work));
      hold(entry, *delay);
    }
  }
  // What a handle says of its own writes, or of its close, does not come by the way that is slow.
  if (can_be_delayed(point.kind) && is_holding(entry)) {
    holds_.at(entry).tasks.push_back(std::move(task));
    return false;
  }
  // A read's events are its pieces.
  if (point.kind == EventKind::data) {
    chronicle_.return_to(kNoEvent);
    return true;
  }
  pass(subject, point, [&] { return recorder_.pending_entry(entry); });
  if (point.kind == EventKind::closed || point.kind == EventKind::request_end) {
    chronicle_.end_deadline(subject);
    chronicle_.forget_entry(entry);
    holds_.erase(entry);
  }
  return true;
}

void Director::finish() {
  if (callback_event_) {
    chronicle_.return_to(*callback_event_);
  } else {
    stalls_.clear();
  }
}

void Director::hold(std::uint64_t entry, const Disturbance& delay) {
  const loop::Instant until = loop_.clock().now() + std::chrono::milliseconds(delay.millis);
  holds_[entry] = {.until = until, .turns = delay.turns};
  chronicle_.add_deadline(chronicle_.entry(entry), delay.point.kind, until);
  loop::Ledger::Entry& held = *loop_.ledger().entries().at(entry);
  if (held.pace() == loop::Pace::still) held.set_pace(loop::Pace::free);
}

std::size_t Director::admit_bytes(std::uint64_t reader, const loop::Parcel& parcel, std::size_t room, bool joins) {
  Chronicle::Subject& subject = chronicle_.entry(reader);
  Point point = subject.next(EventKind::data);
  point.step = parcel.number;
  point.offset = static_cast<std::uint32_t>(parcel.taken);
  if (const std::optional<Disturbance> delay = take(Action::delay, point)) {
    hold_bytes(reader, *delay, parcel, joins);
    return 0;
  }

  std::size_t size = std::min(room, parcel.bytes.size() - parcel.taken);
  Point end = point;
  end.offset += static_cast<std::uint32_t>(size);
  const auto cut = planned_from(Action::delay, point);
  if (cut != plan_.end() && cut->point < end) size = cut->point.offset - point.offset;

  note_join(reader, joins);
  subject.cause = parcel.sent_in;
  if (Event* const event = pass(subject, point, [&] { return recorder_.pending_entry(reader); })) {
    event->size = static_cast<std::uint32_t>(size);
    event->joins = joins;
    if (chronicle_.current() >= kMostExamined) return size;
    event->cuts = likely_cuts({reinterpret_cast<const char*>(parcel.bytes.data()) + parcel.taken, size});
    for (std::uint32_t& offset : event->cuts) {
      offset += point.offset;
    }
  }
  return size;
}

void Director::hold_bytes(std::uint64_t reader, const Disturbance& delay, const loop::Parcel& parcel, bool joins) {
  const PendingWork work = recorder_.pending_entry(reader);
  late_data_.erase(reader);
  if (joins || parcel.taken > 0) {
    mark(delay, MarkKind::split, work, split_sentence(delay, work, parcel));
  } else {
    late_data_[reader] = {.delay = delay, .mark = recorder_.disturbances().size()};
    mark(delay, MarkKind::delay, work, delay_sentence(delay, work));
  }
  hold(reader, delay);
}

/// A delay turns out to be a join if the read that ends it takes more than one write.
void Director::note_join(std::uint64_t reader, bool joins) {
  const auto found = late_data_.find(reader);
  if (found == late_data_.end()) return;
  LateData& late = found->second;
  if (late.writes > 0 && !joins) {
    late_data_.erase(found);
  } else if (++late.writes > 1) {
    recorder_.amend_disturbance(late.mark, MarkKind::join,
                                delay_sentence(late.delay, recorder_.pending_entry(reader), late.writes));
  }
}

void Director::callback_begins(Chronicle::TimerId id) {
  if (Chronicle::Subject* const timer = chronicle_.find_timer(id)) {
    const Point point = timer->next(timer->is_immediate ? EventKind::immediate : EventKind::timer);
    pass(*timer, point, [&] { return recorder_.pending_timer(id).value_or(PendingWork()); });
    chronicle_.end_deadline(*timer);
    // Nothing says that an immediate is over.
    if (timer->is_immediate) chronicle_.release_timer(id);
  } else if (!loop_.running_source()) {
    Chronicle::Subject& script = chronicle_.main_script();
    pass(script, script.next(EventKind::main_script), [] { return PendingWork(); });
  }
  ++callbacks_;
  callback_event_ = chronicle_.current();
  if (Event* const event = chronicle_.current_event()) event->calls_script = true;
  stall(Action::stall_before);
}

void Director::callback_ended() {
  // The count of callbacks has just gone up.
  const auto ended = static_cast<std::uint32_t>(loop_.channel().counters[loop::Channel::callbacks_run]) - 1;
  Event* const event = callback_event_ ? chronicle_.current_event() : nullptr;
  if (event != nullptr) event->reads_clock = loop_.clock().was_read_in(static_cast<std::int32_t>(ended));
  callback_event_.reset();
  stall(Action::stall_after);
}

void Director::stall(Action action) {
  const auto is_due = [action](const Stall& each) { return each.disturbance.action == action; };
  for (const Stall& each : stalls_) {
    if (!is_due(each)) continue;
    mark(each.disturbance, MarkKind::stall, each.subject, stall_sentence(each.disturbance, each.subject));
    loop_.clock().advance_to(loop_.clock().now() + std::chrono::milliseconds(each.disturbance.millis));
  }
  std::erase_if(stalls_, is_due);
  Event* const event = chronicle_.current_event();
  if (event != nullptr && action == Action::stall_before) event->time = chronicle_.now();
}

void Director::drop_tasks() {
  arrivals_.clear();
  holds_.clear();
}

bool Director::has_ready_tasks() const {
  return !arrivals_.empty() || next_release() <= loop_.clock().now();
}

loop::Instant Director::next_release() const {
  loop::Instant next = loop::kNever;
  for (const auto& [entry, hold] : holds_) {
    next = std::min(next, hold.until);
  }
  return next;
}

}  // namespace tickloop::schedules
