#include "diagnostics/timeline.hpp"

#include <algorithm>

namespace tickloop::diagnostics {

// A wait is painted when the last one in its lane ends. Those spans never overlap, so a million timers cost no more
// painting than one.
void Timeline::begin_wait(const Timer& timer, loop::Instant now) {
  Lane& lane = lane_of(timer.place);
  Waiting& waiting = timer.holds_loop ? lane.holding : lane.unrefed;
  if (waiting.count++ == 0) waiting.since = now;
}

void Timeline::end_wait(const Timer& timer, loop::Instant now) {
  Lane& lane = lane_of(timer.place);
  Waiting& waiting = timer.holds_loop ? lane.holding : lane.unrefed;
  if (--waiting.count == 0) paint(lane, timer.holds_loop ? holding_wait : unrefed_wait, waiting.since, now);
}

void Timeline::add_callback(PlaceId place, loop::Instant began, loop::Instant ended) {
  Lane& lane = lane_of(place);
  ++lane.firings;
  paint(lane, fired, began, began);
  if (ended > began) paint(lane, running, began, ended);
}

void Timeline::add_cancellation(PlaceId place, loop::Instant now) {
  Lane& lane = lane_of(place);
  ++lane.cancellations;
  paint(lane, cancelled, now, now);
}

void Timeline::finish(loop::Instant end) {
  extend_to(end);
  for (Lane& lane : lanes_) {
    if (lane.holding.count > 0) paint(lane, holding_wait, lane.holding.since, end);
    if (lane.unrefed.count > 0) paint(lane, unrefed_wait, lane.unrefed.since, end);
  }
}

Timeline::Lane& Timeline::lane_of(PlaceId id) {
  Lane*& lane = lanes_by_place_[id];
  if (lane != nullptr) return *lane;

  const Place& place = places_[id];
  const auto same_site = std::ranges::find_if(lanes_, [&](const Lane& other) {
    return !other.place || (other.place->best_site() == place.best_site() && other.place->package == place.package);
  });
  if (same_site != lanes_.end()) {
    lane = &*same_site;
  } else {
    lane = &lanes_.emplace_back(Lane{.place = lanes_.size() < kMaxLanes ? std::optional(place) : std::nullopt});
  }
  return *lane;
}

void Timeline::paint(Lane& lane, Mark mark, loop::Instant from, loop::Instant to) {
  extend_to(to);
  const auto last = static_cast<std::size_t>((to - start_) / cell_length_);
  for (auto cell = static_cast<std::size_t>((from - start_) / cell_length_); cell <= last; ++cell) {
    lane.cells.at(cell) |= mark;
  }
}

void Timeline::extend_to(loop::Instant time) {
  end_ = std::max(end_, time);
  while (static_cast<std::size_t>(length() / cell_length_) >= kCells) {
    cell_length_ *= 2;
    for (Lane& lane : lanes_) {
      for (std::size_t cell = 0; cell < kCells / 2; ++cell) {
        lane.cells[cell] = lane.cells[2 * cell] | lane.cells[2 * cell + 1];
      }
      std::fill(lane.cells.begin() + kCells / 2, lane.cells.end(), 0);
    }
  }
}

}  // namespace tickloop::diagnostics
