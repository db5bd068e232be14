#include "schedules/moves.hpp"

#include <algorithm>
#include <map>

namespace tickloop::schedules {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kMostChosenEvents = 300;
constexpr std::size_t kMostChosenOfGroup = 24;
/// How many events after a chosen one are looked at.
constexpr std::size_t kLookAhead = 1000;
constexpr std::size_t kMostAims = 8;
constexpr std::uint32_t kMostTurnsAimedAt = 16;
/// A deadline that is further off than this many delays cannot be reached by any schedule.
constexpr int kReach = 3;
/// Each takes a turn of the loop, and a thousand in a row would begin to move the clock.
constexpr std::uint32_t kMostSplitsAtOnce = 800;

enum class Style { longest, short_of, at, past, turns, instant, any_length, cut, slow_cut, many_cuts };

/// A time at which something is due that does not wait for the chosen event.
struct Aim {
  /// From the chosen event.
  std::uint32_t millis = 0;
  Group group = 0;
  /// For an event: how many turns it came after the first at that time.
  std::uint32_t turns = 0;
};

struct Choice {
  EventIndex event;
  /// How many of its group were chosen before it.
  std::size_t rank;
};

/// The first of each group, then the last of each, then the second, and then any.
std::vector<Choice> choose_events(const RunLog& log, Random& random) {
  std::map<Group, std::vector<EventIndex>> groups;
  for (EventIndex index = 0; index < log.events.size(); ++index) {
    const Event& event = log.events[index];
    if (event.calls_script || can_be_delayed(event.point.kind)) groups[event.group].push_back(index);
  }
  std::vector<Choice> chosen;
  for (std::size_t rank = 0; rank < kMostChosenOfGroup && chosen.size() < kMostChosenEvents; ++rank) {
    for (auto& [group, events] : groups) {
      if (events.empty()) continue;
      std::size_t position = rank == 1 ? events.size() - 1 : 0;
      if (rank > 2) position = random.below(events.size());
      chosen.push_back({events[position], rank});
      events.erase(events.begin() + static_cast<std::ptrdiff_t>(position));
    }
  }
  return chosen;
}

/// The nearest, taking one of each group before a second of any.
std::vector<Aim> nearest_aims(std::vector<Aim> aims) {
  std::ranges::stable_sort(aims, {}, &Aim::millis);
  std::vector<Aim> kept;
  for (const bool wants_new_group : {true, false}) {
    for (const Aim& aim : aims) {
      if (kept.size() == kMostAims) return kept;
      const auto is_like = [&](const Aim& other) {
        return other.millis == aim.millis || (wants_new_group && other.group == aim.group);
      };
      if (std::ranges::none_of(kept, is_like)) kept.push_back(aim);
    }
  }
  return kept;
}

Disturbance split_at(Point point, std::uint32_t offset) {
  point.offset = offset;
  return {Action::delay, point};
}

/// Makes the read arrive a byte at a time, or as much of its end as there is room for.
void add_trickle(const Event& read, Disturbances& splits) {
  const auto room = static_cast<std::uint32_t>(kMostSplitsAtOnce - splits.size());
  for (std::uint32_t offset = read.size - std::min(read.size, room); offset < read.size; ++offset) {
    if (offset > 0 || read.joins) splits.push_back(split_at(read.point, read.point.offset + offset));
  }
}

/// Makes the moves for one event.
class Aimer {
 public:
  Aimer(const RunLog& log, Choice choice, milliseconds max_delay, bool clock_is_read_later, std::vector<Move>& moves)
      : log_(log),
        index_(choice.event),
        event_(log.events[index_]),
        longest_(static_cast<std::uint32_t>(max_delay.count())),
        base_cost_(0.12 * static_cast<double>(choice.rank)),
        clock_is_read_later_(clock_is_read_later),
        moves_(moves) {
    find_deadlines();
    find_other_events();
  }

  void add_moves(Random& random) {
    const std::uint32_t any_length = 1 + static_cast<std::uint32_t>(random.below(std::max(longest_, 1U)));
    if (can_be_delayed(event_.point.kind)) add_delays(any_length);
    if (event_.point.kind == EventKind::data) add_splits();
    if (!event_.calls_script) return;
    const bool uses_time = event_.arms_timer || event_.reads_clock;
    if (uses_time && event_.point.kind != EventKind::main_script) add_stalls(Action::stall_before, any_length);
    if (uses_time || begins_phase()) add_stalls(Action::stall_after, any_length);
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> millis_to(Time time) const {
    const std::int64_t millis = std::chrono::ceil<milliseconds>(std::max(time - event_.time, Time())).count();
    return millis <= std::int64_t{longest_} * kReach ? std::optional<std::uint32_t>(millis) : std::nullopt;
  }

  void find_deadlines() {
    for (const Deadline& deadline : log_.deadlines) {
      if (deadline.from > index_) break;
      if (deadline.until < index_) continue;
      // The event's own deadline has passed, but one that its callback cancels is there to be missed.
      if (deadline.until == index_ && deadline.due <= event_.time) continue;
      const std::optional<std::uint32_t> millis = millis_to(deadline.due);
      if (!millis) continue;
      if (deadline.from < index_) due_before_.push_back({*millis, deadline.group});
      if (deadline.until > index_) due_after_.push_back({*millis, deadline.group});
    }
  }

  /// The later events that would keep their time if this one were late, and the deadlines that they set.
  void find_other_events() {
    const std::size_t count = std::min(log_.events.size() - index_, kLookAhead);
    std::vector<bool> follows(count);
    follows[0] = true;
    const auto waits_for = [&](EventIndex other) { return other - index_ < count && follows[other - index_]; };
    std::uint32_t first_turn = event_.turn;
    for (std::size_t ahead = 1; ahead < count; ++ahead) {
      const Event& later = log_.events[index_ + ahead];
      const std::optional<std::uint32_t> millis = millis_to(later.time);
      if (!millis) break;
      if (later.time != log_.events[index_ + ahead - 1].time) first_turn = later.turn;
      follows[ahead] = waits_for(later.cause) || waits_for(later.previous);
      const bool could_join = later.point.kind == EventKind::data && !later.joins && !waits_for(later.cause);
      if (!follows[ahead] || could_join) others_.push_back({*millis, later.group, later.turn - first_turn});
    }
    const auto first = std::ranges::upper_bound(log_.deadlines, index_, {}, &Deadline::from);
    for (auto each = first; each != log_.deadlines.end() && each->from - index_ < count; ++each) {
      const std::optional<std::uint32_t> millis = millis_to(each->due);
      if (millis && !waits_for(each->from)) set_by_others_.push_back({*millis, each->group});
    }
  }

  /// A stall after any other callback of the phase does the same, unless one of them uses the time.
  [[nodiscard]] bool begins_phase() const {
    const auto phase_of = [](const Event& event) {
      const EventKind kind = event.point.kind;
      const bool has_own_phase = kind <= EventKind::immediate || kind == EventKind::closed;
      return std::pair(event.turn, has_own_phase ? kind : EventKind::other);
    };
    for (EventIndex earlier = index_; earlier-- > 0;) {
      if (log_.events[earlier].calls_script) return phase_of(log_.events[earlier]) != phase_of(event_);
    }
    return true;
  }

  void add(Disturbances disturbances, Style style, Group aimed_at, double cost) {
    const std::uint64_t shared_style = mix(disturbances.front().action, style);
    const std::uint64_t idea = mix(event_.group, shared_style, aimed_at);
    moves_.push_back({std::move(disturbances), index_, event_.group, idea, shared_style, base_cost_ + cost});
  }

  void add(Action action, Style style, const Aim& aim, double cost) {
    if (aim.millis > longest_ || (aim.millis == 0 && action != Action::delay)) return;
    add({{action, event_.point, aim.millis, aim.turns}}, style, aim.group, cost);
  }

  /// The longest move, which passes all that any move can, and one of any length for a script that reads the clock.
  void add_unaimed(Action action, const std::vector<Aim>& aims, std::uint32_t any_length, double cost) {
    const Aim* furthest = nullptr;
    for (const Aim& aim : aims) {
      if (aim.millis <= longest_ && (furthest == nullptr || aim.millis > furthest->millis)) furthest = &aim;
    }
    if (furthest != nullptr) {
      add(action, Style::longest, {longest_, furthest->group}, cost);
    } else if (clock_is_read_later_ || !aims.empty()) {
      add(action, Style::longest, {longest_}, cost + 1.2);
    }
    if (clock_is_read_later_) add(action, Style::any_length, {any_length}, cost + 3);
  }

  void add_delays(std::uint32_t any_length) {
    std::vector<Aim> aims = due_before_;
    aims.insert(aims.end(), others_.begin(), others_.end());
    aims.insert(aims.end(), set_by_others_.begin(), set_by_others_.end());
    // One that is joined to the read before it has mostly been tried with that.
    const double cost = event_.joins ? 1 : 0;
    add_unaimed(Action::delay, aims, any_length, cost);
    double distance = cost;
    for (const Aim& aim : nearest_aims(aims)) {
      if (aim.millis > longest_) continue;
      const auto is_further = [&](const Aim& other) { return other.millis > aim.millis && other.millis <= longest_; };
      const double like_longest = std::ranges::any_of(aims, is_further) ? 0 : 1.5;
      add(Action::delay, Style::past, {aim.millis + 1, aim.group}, distance + 1 + like_longest);
      if (aim.millis > 0) add(Action::delay, Style::at, {aim.millis, aim.group}, distance + 1.4);
      if (aim.millis > 1) add(Action::delay, Style::short_of, {aim.millis - 1, aim.group}, distance + 1.4);
      add_turns(aim.millis, distance + 1.2);
      distance += 0.2;
    }
  }

  /// Puts the event just after each of the others that happen at that time.
  void add_turns(std::uint32_t millis, double cost) {
    std::optional<std::uint32_t> last;
    for (const Aim& other : others_) {
      if (other.millis != millis || other.turns > kMostTurnsAimedAt || other.turns == last) continue;
      last = other.turns;
      // What a delay has held runs first in its turn, and with no length at all that is the next turn.
      add(Action::delay, Style::turns, {millis, other.group, other.turns + (millis > 0 ? 1 : 0)}, cost);
      cost += 0.15;
    }
  }

  void add_splits() {
    if (event_.joins) add({{Action::delay, event_.point}}, Style::cut, 0, 0.5);
    Disturbances all;
    for (const std::uint32_t offset : event_.cuts) {
      all.push_back(split_at(event_.point, offset));
      add({all.back()}, Style::cut, all.size(), 0.1 + 0.7 * static_cast<double>(all.size()));
    }
    if (all.empty()) return;
    Disturbance slow = all.front();
    slow.millis = longest_;
    add({slow}, Style::slow_cut, 0, others_.empty() && due_before_.empty() ? 2.5 : 1);
    if (all.size() == 1 || !log_.met.empty()) return;
    all.clear();
    add_trickle(event_, all);
    add(std::move(all), Style::many_cuts, 0, 1.6);
  }

  void add_stalls(Action action, std::uint32_t any_length) {
    const bool is_before = action == Action::stall_before;
    std::vector<Aim> aims = nearest_aims(is_before ? due_before_ : due_after_);
    const double cost = is_before ? 0.4 : 0.7;
    add_unaimed(action, aims, any_length, cost);
    // A stall that ends when the process would have woken anyway changes nothing.
    const EventIndex next = index_ + 1;
    const std::uint32_t asleep = next < log_.events.size() ? millis_to(log_.events[next].time).value_or(0) : longest_;
    double distance = cost;
    for (const Aim& aim : aims) {
      if (is_before || aim.millis > asleep) add(action, Style::at, aim, distance + 0.7);
      if (is_before && aim.millis > 1) add(action, Style::short_of, {aim.millis - 1, aim.group}, distance + 0.9);
      distance += 0.2;
    }
    // Timers that are armed for the same moment change places.
    if (is_before && !others_.empty()) add(action, Style::instant, {1}, cost + 2);
  }

  const RunLog& log_;
  EventIndex index_;
  const Event& event_;
  std::uint32_t longest_;
  double base_cost_;
  bool clock_is_read_later_;
  std::vector<Move>& moves_;
  /// The deadlines that are pending as its callback begins, and as it ends.
  std::vector<Aim> due_before_;
  std::vector<Aim> due_after_;
  std::vector<Aim> others_;
  std::vector<Aim> set_by_others_;
};

/// Splits cost no time, so one run can try them on every read.
void add_every_split(const RunLog& log, const std::vector<Choice>& chosen, std::vector<Move>& moves) {
  Disturbances aimed;
  Disturbances trickled;
  for (const Choice& choice : chosen) {
    const Event& event = log.events[choice.event];
    add_trickle(event, trickled);
    if (aimed.size() >= kMostSplitsAtOnce) continue;
    if (event.joins) aimed.push_back({Action::delay, event.point});
    for (const std::uint32_t offset : event.cuts) {
      aimed.push_back(split_at(event.point, offset));
    }
  }
  for (Disturbances* const splits : {&aimed, &trickled}) {
    if (splits->size() > 1) moves.push_back({.disturbances = std::move(*splits), .cost = 0.9});
  }
}

/// Replicas that are sent the same thing at once cover for each other, so that no one delay shows anything.
void add_slow_replicas(const RunLog& log, const std::vector<Choice>& chosen, milliseconds max_delay,
                       std::vector<Move>& moves) {
  std::map<std::uint64_t, Disturbances> alike;
  for (const Choice& choice : chosen) {
    const Event& event = log.events[choice.event];
    if (!can_be_delayed(event.point.kind) || event.joins) continue;
    Disturbances& delays = alike[mix(event.point.kind, event.point.line, event.point.step, event.time.count())];
    if (delays.size() == kMostInSchedule || event.point.offset > 0) continue;
    delays.push_back({Action::delay, event.point, static_cast<std::uint32_t>(max_delay.count())});
  }
  for (auto& [key, delays] : alike) {
    if (delays.size() < 2) continue;
    const std::uint64_t idea = mix(delays.front().point.kind, delays.front().point.line);
    moves.push_back({.disturbances = std::move(delays), .group = idea, .idea = idea, .style = 1, .cost = 1.2});
  }
}

}  // namespace

std::vector<Move> moves_for(const RunLog& log, milliseconds max_delay, Random& random) {
  const auto last_read = std::find_if(log.events.rbegin(), log.events.rend(), std::mem_fn(&Event::reads_clock));
  const auto reads_end = static_cast<EventIndex>(log.events.rend() - last_read);
  const std::vector<Choice> chosen = choose_events(log, random);
  std::vector<Move> moves;
  for (const Choice& choice : chosen) {
    Aimer(log, choice, max_delay, choice.event < reads_end, moves).add_moves(random);
  }
  if (log.met.empty()) {
    add_every_split(log, chosen, moves);
    add_slow_replicas(log, chosen, max_delay, moves);
  }
  return moves;
}

}  // namespace tickloop::schedules
