#include "schedules/chronicle.hpp"

#include "schedules/hash.hpp"

namespace tickloop::schedules {

Chronicle::Subject Chronicle::make_subject(std::string_view type, diagnostics::PlaceId id) {
  const diagnostics::Place& place = places_[id];
  const Site* const site = place.best_site().get();
  const std::uint16_t line = fold_hash(hash_text(site != nullptr ? site->source : "", hash_text(type)));
  Subject subject{.line = line, .number = made_by_line_[line]++, .place = line, .cause = current_};
  if (!log_) return subject;
  CallSites lines = place.stack();
  if (place.package_site) lines.push_back(place.package_site);
  for (const auto& each : lines) {
    subject.place = mix(subject.place, each->line, each->column);
  }
  return subject;
}

void Chronicle::arm_timer(TimerId id, const diagnostics::Timer& timer) {
  const bool is_immediate = timer.kind == PendingWork::Kind::immediate;
  const auto [found, is_new] = timers_.try_emplace(id);
  Subject& subject = found->second;
  if (is_new) {
    // The runtime's own timers are counted apart, so that a later release may arm more of them or fewer.
    const std::string_view type = timer.background ? "Background" : "Timeout";
    subject = make_subject(is_immediate ? "Immediate" : type, timer.place);
    subject.is_immediate = is_immediate;
  }
  subject.cause = current_;
  if (is_immediate) return;
  add_deadline(subject, EventKind::timer, timer.deadline);
  if (Event* const event = current_event()) event->arms_timer = true;
}

void Chronicle::release_timer(TimerId id) {
  if (auto released = timers_.extract(id)) end_deadline(released.mapped());
}

Chronicle::Subject* Chronicle::find_timer(TimerId id) {
  const auto found = timers_.find(id);
  return found == timers_.end() ? nullptr : &found->second;
}

Chronicle::Subject& Chronicle::entry(std::uint64_t id, diagnostics::PlaceId place) {
  const auto [found, is_new] = entries_.try_emplace(id);
  if (is_new) {
    const auto& entries = loop_.ledger().entries();
    const auto entry = entries.find(id);
    found->second = make_subject(entry == entries.end() ? "" : entry->second->kind().resource_name, place);
  }
  return found->second;
}

Event* Chronicle::add(Subject& subject, const Point& point) {
  ++subject.steps.at(static_cast<std::size_t>(point.kind));
  current_ = kNoEvent;
  if (!log_ || log_->events.size() == RunLog::kCapacity) return nullptr;
  current_ = static_cast<EventIndex>(log_->events.size());
  return &log_->events.emplace_back(Event{.point = point,
                                          .group = mix(point.kind, subject.place),
                                          .time = now(),
                                          .turn = turn_,
                                          .cause = subject.cause,
                                          .previous = std::exchange(subject.previous, current_)});
}

EventIndex Chronicle::latest() const {
  return log_->events.empty() ? 0 : static_cast<EventIndex>(log_->events.size() - 1);
}

void Chronicle::add_deadline(Subject& subject, EventKind kind, loop::Instant due) {
  end_deadline(subject);
  if (!log_ || log_->deadlines.size() == RunLog::kCapacity) return;
  subject.deadline = log_->deadlines.size();
  log_->deadlines.push_back(
      {.due = due - loop::Clock::kInjectedStart, .group = mix(kind, subject.place), .from = latest()});
}

void Chronicle::end_deadline(Subject& subject) {
  if (const auto index = std::exchange(subject.deadline, std::nullopt)) log_->deadlines[*index].until = latest();
}

}  // namespace tickloop::schedules
