#include "diagnostics/recorder.hpp"

#include <algorithm>
#include <ranges>
#include <system_error>
#include <utility>

namespace tickloop::diagnostics {
namespace {

using Kind = PendingWork::Kind;

std::string_view clock_name(const loop::Clock& clock) {
  if (clock.kind() == loop::Clock::Kind::real) return "real";
  return clock.kind() == loop::Clock::Kind::simulated ? "virtual" : "the host's";
}

}  // namespace

Recorder::Recorder(const loop::Clock& clock, const loop::Ledger& ledger, const std::filesystem::path& trace_file,
                   const std::filesystem::path& timeline_file)
    : clock_(clock), ledger_(ledger) {
  if (!trace_file.empty()) {
    const bool is_manual = clock.kind() == loop::Clock::Kind::manual;
    trace_ = std::make_unique<Trace>(trace_file, places_, now(),
                                     is_manual ? Trace::Durations::real : Trace::Durations::on_the_clock);
  }
  if (!timeline_file.empty()) {
    timeline_file_.emplace(timeline_file);
    timeline_ = std::make_unique<Timeline>(places_, now());
  }
}

Recorder::~Recorder() {
  try {
    close_files();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a host that wants to know closes them itself.
  }
}

void Recorder::forget_timers() {
  const std::lock_guard lock(mutex_);
  timers_.clear();
}

void Recorder::add_disturbance(Disturbance disturbance) {
  const std::lock_guard lock(mutex_);
  disturbances_.push_back(std::move(disturbance));
}

void Recorder::amend_disturbance(std::size_t index, Disturbance::Kind kind, std::string what) {
  const std::lock_guard lock(mutex_);
  disturbances_.at(index).kind = kind;
  disturbances_.at(index).what = std::move(what);
}

PlaceId Recorder::add_place(const Place& place) {
  const std::lock_guard lock(mutex_);
  return places_.add(place);
}

// A package's own timer carries its chain on, whatever else has called that package meanwhile.
PlaceId Recorder::locate(PlaceId place, PlaceId entry) {
  const std::lock_guard lock(mutex_);
  const bool continues = places_[origin_].site && places_[origin_].package == places_[place].package;
  return places_.with_origin(place, continues || entry == PlaceId::unknown ? origin_ : entry);
}

void Recorder::arm(TimerId id, Timer timer) {
  if (witness_ != nullptr) witness_->timer_armed(id, timer);
  const std::lock_guard lock(mutex_);
  if (trace_) timer.arrow_tail = trace_->arrow_tail(now());
  const auto [known, is_new] = timers_.try_emplace(id, timer);
  if (!is_new) {
    replace(known->second, timer);
    return;
  }
  known->second.after_entry = ledger_.entries().empty() ? 0 : ledger_.entries().rbegin()->first;
  if (timeline_) timeline_->begin_wait(timer, now());
}

void Recorder::update(TimerId id, Timer timer) {
  const std::lock_guard lock(mutex_);
  const auto known = timers_.find(id);
  if (known == timers_.end()) return;
  timer.deadline = known->second.deadline;
  timer.arrow_tail = known->second.arrow_tail;
  replace(known->second, timer);
}

void Recorder::replace(Timer& known, const Timer& timer) {
  if (timeline_ && known.holds_loop != timer.holds_loop) {
    timeline_->end_wait(known, now());
    timeline_->begin_wait(timer, now());
  }
  const std::uint64_t after_entry = known.after_entry;
  known = timer;
  known.after_entry = after_entry;
}

void Recorder::release(TimerId id) {
  if (witness_ != nullptr) witness_->timer_released(id);
  const std::lock_guard lock(mutex_);
  const auto released = timers_.extract(id);
  if (!released) return;
  const Timer& timer = released.mapped();
  if (trace_) trace_->add_fate("cancelled", timer, now());
  if (timeline_) {
    timeline_->end_wait(timer, now());
    timeline_->add_cancellation(timer.place, now());
  }
}

void Recorder::begin_callback(TimerId id) {
  if (witness_ != nullptr) witness_->callback_begins(id);
  const std::lock_guard lock(mutex_);
  const loop::Instant began = now();
  finish_callback(began);
  last_callback_began_ = began;
  const auto known = timers_.find(id);
  if (trace_) trace_->begin_callback(known == timers_.end() ? nullptr : &known->second, began);
  if (known == timers_.end()) return;

  Timer& timer = known->second;
  running_ = {timer.place, began};
  origin_ = timer.place;
  if (timer.repeats) {
    ++timer.fired;
    timer.deadline = began + timer.delay;
    return;
  }
  if (timeline_) timeline_->end_wait(timer, began);
  timers_.erase(known);
}

void Recorder::begin_call(std::string_view function) {
  const std::lock_guard lock(mutex_);
  last_callback_began_ = now();
  if (trace_) trace_->begin_call(function, last_callback_began_);
}

void Recorder::end_callback() {
  std::unique_lock lock(mutex_);
  finish_callback(trace_ || timeline_ ? now() : loop::Instant());
  lock.unlock();
  if (witness_ != nullptr) witness_->callback_ended();
}

void Recorder::finish_callback(loop::Instant end) {
  if (trace_) trace_->end_callback(end);
  if (timeline_ && running_) timeline_->add_callback(running_->place, running_->began, end);
  running_.reset();
  origin_ = PlaceId::unknown;
}

void Recorder::open_handle(std::uint64_t entry, PlaceId place) {
  const std::lock_guard lock(mutex_);
  // Nothing says when a handle closes, so sweep once the closed ones are the greater part.
  if (handles_.size() > 2 * ledger_.entries().size()) {
    std::erase_if(handles_, [&](const auto& handle) { return !ledger_.entries().contains(handle.first); });
  }
  if (witness_ != nullptr) witness_->entry_opened(entry, place);
  EntryPlaces& known = handles_[entry];
  known.place = place;
  const auto open = ledger_.entries().find(entry);
  if (!trace_ || known.own_span || open == ledger_.entries().end()) return;
  known.own_span = {open->second->kind().reported_as, open->second->label(), place, now()};
}

void Recorder::unref_handle(std::uint64_t entry, PlaceId place) {
  const std::lock_guard lock(mutex_);
  if (ledger_.entries().contains(entry)) handles_[entry].unref_place = place;
}

void Recorder::carry_request(std::uint64_t entry, std::optional<Request> request) {
  const std::lock_guard lock(mutex_);
  if (!ledger_.entries().contains(entry)) return;
  EntryPlaces& known = handles_[entry];
  if (!request) {
    end_span(known.request_span);
  } else if (trace_ && !known.request_span) {
    known.request_span = {Kind::request, request->label, request->place, now()};
  }
  known.request = std::move(request);
}

void Recorder::begin_handle_event(std::uint64_t entry, std::string_view event) {
  const std::lock_guard lock(mutex_);
  const auto found = handles_.find(entry);
  if (found == handles_.end()) return;
  EntryPlaces& known = found->second;
  origin_ = known.current();
  if (!trace_ || !known.own_span) return;

  const auto open = ledger_.entries().find(entry);
  // A socket learns its name as it connects.
  if (open != ledger_.entries().end()) known.own_span->label = open->second->label();
  trace_->attribute_callback(known.request_span ? *known.request_span : *known.own_span, event);
  if (event != "closed" && event != "completed") return;
  end_span(known.request_span);
  end_span(known.own_span);
}

void Recorder::end_span(std::optional<Trace::Activity>& span) {
  if (trace_ && span) trace_->add_span("ended", *span, now());
  span.reset();
}

Recorder::EntryPlaces Recorder::places_of(std::uint64_t entry) const {
  const auto known = handles_.find(entry);
  return known == handles_.end() ? EntryPlaces() : known->second;
}

void Recorder::freeze() {
  if (ending_) return;
  const std::lock_guard lock(mutex_);
  finish_callback(now());
  ending_ = {clock_.now(), recording_ ? describe_handles() : DescribedEntries()};
  // A script that had finished its work lost nothing by a signal that never came.
  if (ledger_.holds_loop()) return;
  std::erase_if(ending_->handles, [](const auto& handle) { return handle.second.kind == Kind::signal; });
}

void Recorder::thaw() {
  const std::lock_guard lock(mutex_);
  ending_.reset();
}

PendingWork Recorder::describe(PlaceId place, PlaceId unref_place) const {
  const Place& made = places_[place];
  const Place& unrefed = places_[unref_place];
  return {.site = made.site,
          .site_is_origin = made.is_origin,
          .package = made.package,
          .package_site = made.package_site,
          .unref_site = unrefed.is_origin ? unrefed.package_site : unrefed.best_site(),
          .callers = made.callers,
          .exempt = made.exempt || unrefed.exempt};
}

PendingWork Recorder::describe(const Timer& timer, loop::Instant now) const {
  PendingWork work = describe(timer.place, timer.unref_place);
  work.kind = timer.kind;
  work.label = timer.is_signal ? "AbortSignal.timeout" : "";
  work.has_ref = timer.has_ref;
  work.holds_loop = timer.holds_loop;
  work.background = timer.background;
  work.fired = timer.fired;
  if (timer.kind != Kind::immediate) {
    work.delay = timer.delay;
    work.due_in = std::max(timer.deadline - now, loop::Duration::zero());
  }
  return work;
}

PendingWork Recorder::describe(const loop::Ledger::Entry& entry) const {
  const EntryPlaces places = places_of(entry.id());
  PendingWork work = describe(places.current(), places.unref_place);
  work.kind = places.request ? Kind::request : entry.kind().reported_as;
  work.label = places.request ? places.request->label : entry.label();
  work.body_is_unread = places.request && places.request->body_is_unread;
  work.has_ref = entry.referenced();
  work.holds_loop = entry.holding();
  return work;
}

Recorder::DescribedEntries Recorder::describe_handles() const {
  DescribedEntries described;
  for (const auto& [id, entry] : ledger_.entries()) {
    if (entry->owner()) {
      const auto owner = described.find(*entry->owner());
      if (owner != described.end()) owner->second.holds_loop |= entry->holding();
      continue;
    }
    described[id] = describe(*entry);
  }
  return described;
}

std::vector<const Timer*> Recorder::timers_by_age() const {
  std::vector<std::pair<TimerId, const Timer*>> numbered;
  numbered.reserve(timers_.size());
  for (const auto& [id, timer] : timers_) {
    numbered.emplace_back(id, &timer);
  }
  std::ranges::sort(numbered);
  const auto timers = std::views::values(numbered);
  return {timers.begin(), timers.end()};
}

std::vector<PendingWork> Recorder::pending() const {
  const loop::Instant time = now();
  const DescribedEntries handles = ending_ ? ending_->handles : describe_handles();
  auto handle = handles.begin();
  std::vector<PendingWork> all;
  all.reserve(timers_.size() + handles.size());
  for (const Timer* timer : timers_by_age()) {
    for (; handle != handles.end() && handle->first <= timer->after_entry; ++handle) {
      all.push_back(handle->second);
    }
    all.push_back(describe(*timer, time));
  }
  for (; handle != handles.end(); ++handle) {
    all.push_back(handle->second);
  }
  return all;
}

std::optional<PendingWork> Recorder::pending_timer(TimerId id) const {
  const auto known = timers_.find(id);
  return known == timers_.end() ? std::nullopt : std::optional(describe(known->second, now()));
}

std::vector<WaitingFunction> Recorder::waiting() const {
  Waits::Lines exempt_lines;
  for (const auto& [id, timer] : timers_) {
    const Place& place = places_[timer.place];
    if (!place.exempt && !places_[timer.unref_place].exempt) continue;
    for (const auto& site : place.stack()) {
      exempt_lines.emplace(site->file, site->line);
    }
  }
  return waits_.list(now(), exempt_lines);
}

std::vector<PendingWork> Recorder::slowing_the_clock() const {
  std::vector<PendingWork> causes;
  for (const auto& [id, entry] : ledger_.entries()) {
    if (entry->pace() == loop::Pace::real_time) causes.push_back(describe(*entry));
  }
  return causes;
}

CallSites Recorder::exit_stack() const {
  return places_[exit_place_].stack();
}

void Recorder::close_files() {
  const std::lock_guard lock(mutex_);
  // Only its own thread may read an injected clock, on which a callback takes no time anyway.
  const bool may_read_clock = std::this_thread::get_id() == thread_ || clock_.kind() == loop::Clock::Kind::real;
  const loop::Instant end = may_read_clock ? now() : last_callback_began_;
  finish_callback(end);
  try {
    close_trace(end);
  } catch (const std::system_error&) {
    close_timeline(end);
    throw;
  }
  close_timeline(end);
}

void Recorder::close_trace(loop::Instant end) {
  const std::unique_ptr<Trace> trace = std::move(trace_);
  if (!trace) return;
  for (const Timer* timer : timers_by_age()) {
    trace->add_fate(timer->holds_loop ? "pending" : "dropped", *timer, end);
  }
  for (const auto& [entry, known] : handles_) {
    // A signal's listener goes without a last event.
    if (ending_ && !ending_->handles.contains(entry)) continue;
    const std::string_view fate = !ending_ || ending_->handles.at(entry).holds_loop ? "pending" : "dropped";
    if (known.own_span) trace->add_span(fate, *known.own_span, end);
    if (known.request_span) trace->add_span(fate, *known.request_span, end);
  }
  trace->add_disturbances(disturbances_);
  trace->close();
}

void Recorder::close_timeline(loop::Instant end) {
  const std::unique_ptr<Timeline> timeline = std::move(timeline_);
  if (!timeline) return;
  timeline->finish(end);
  timeline_file_->write(draw(*timeline, disturbances_, clock_name(clock_)));
  timeline_file_->close();
}

}  // namespace tickloop::diagnostics
