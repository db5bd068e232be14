#include "schedules/search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace tickloop::schedules {
namespace {

/// Singles alone are tried for this many runs, or until only unlikely ones are left.
constexpr std::uint64_t kRunsOfSingles = 24;
constexpr double kUnlikely = 2.5;

constexpr std::size_t kMostFollowUpsOfRun = 200;
constexpr std::size_t kMostCandidates = 8000;
constexpr std::size_t kMostRemembered = 100'000;
constexpr int kTriesForBlend = 20;

/// Near enough to log2(1 + count), and the same on every platform.
double fatigue(int count) {
  const auto above = static_cast<unsigned>(count + 1);
  return static_cast<double>(std::bit_width(above)) - 2 + static_cast<double>(above) / std::bit_floor(above);
}

}  // namespace

bool Search::Memory::add(std::uint64_t hash) {
  if (hashes_.size() == kMostRemembered) hashes_.clear();
  return hashes_.insert(hash).second;
}

void Search::learn(const RunLog& log) {
  const std::optional<double> staleness = staleness_of(log);
  if (!std::exchange(has_first_run_, true)) {
    add_singles(log);
  } else if (staleness && !log.met.empty() && log.met.size() < kMostInSchedule) {
    add_follow_ups(log, *staleness);
  }
}

std::optional<double> Search::staleness_of(const RunLog& log) {
  std::uint64_t order = 0;
  std::uint64_t timing = 0;
  Group last = 0;
  bool has_new_neighbours = false;
  std::unordered_map<Group, unsigned> counts;
  for (const Event& event : log.events) {
    order = mix(order, hash_of(event.point));
    timing = mix(timing, event.time.count());
    ++counts[event.group];
    has_new_neighbours |= features_.add(mix(std::exchange(last, event.group), event.group));
  }
  bool has_new_work = false;
  for (const auto& [group, count] : counts) {
    has_new_work |= features_.add(mix(group, std::bit_width(count), 0));
  }
  // A deadline that one more disturbance could make the run miss.
  bool has_new_close_call = false;
  for (const Deadline& deadline : log.deadlines) {
    const Time ended = deadline.until < log.events.size() ? log.events[deadline.until].time : log.length;
    if (deadline.due <= ended) continue;
    const std::int64_t delays_to_spare = (deadline.due - ended) / std::max<Time>(max_delay_, Time(1));
    if (delays_to_spare < 2) has_new_close_call |= features_.add(mix(deadline.group, delays_to_spare, 1));
  }

  const bool has_new_order = runs_.add(order);
  if (!runs_.add(mix(order, timing))) return std::nullopt;
  if (has_new_work || has_new_close_call) return 0;
  if (has_new_neighbours) return 0.4;
  return has_new_order ? 0.9 : 1.3;
}

void Search::add_singles(const RunLog& log) {
  const auto base = std::make_shared<Base>();
  for (Move& move : moves_for(log, max_delay_, random_)) {
    single_ideas_.insert(move.idea);
    if (move.disturbances.size() == 1) ingredients_.push_back(move);
    push(singles_, base, std::move(move));
  }
  std::ranges::stable_sort(ingredients_, {}, &Move::cost);
}

void Search::add_follow_ups(const RunLog& log, double staleness) {
  const double depth_cost = log.met.size() > 1 ? 1.2 + last_base_cost_ / 2 : 0;
  const auto base = std::make_shared<Base>(Base{log.met, staleness + depth_cost});
  std::vector<Move> moves = moves_for(log, max_delay_, random_);
  std::erase_if(moves, [&](const Move& move) {
    const auto is_same = [&](const Disturbance& met) { return met.is_at(move.disturbances.front()); };
    return move.disturbances.size() > 1 || std::ranges::any_of(log.met, is_same);
  });
  for (Move& move : moves) {
    // What holds up one of several replicas is worth doing to the next.
    const Disturbance& added = move.disturbances.front();
    const bool is_sibling = std::ranges::any_of(log.met, [&](const Disturbance& met) {
      return met.action == added.action && met.point.kind == added.point.kind && met.point.line == added.point.line &&
             met.point.subject != added.point.subject && met.millis == added.millis;
    });
    if (is_sibling) {
      move.idea = mix(move.idea, log.met.size());
      move.cost -= 0.5;
    } else if (single_ideas_.contains(move.idea)) {
      move.cost += 0.5;
    }
    // An earlier disturbance may keep the run from coming to the later ones.
    if (move.event + 1 < log.last_disturbed) move.cost += 1;
  }
  std::ranges::stable_sort(moves, {}, &Move::cost);
  moves.resize(std::min(moves.size(), kMostFollowUpsOfRun));
  for (Move& move : moves) {
    push(follow_ups_, base, std::move(move));
  }
}

void Search::push(std::vector<Candidate>& heap, const std::shared_ptr<Base>& base, Move move) {
  if (heap.size() == 2 * kMostCandidates) {
    std::nth_element(heap.begin(), heap.begin() + kMostCandidates, heap.end());
    heap.erase(heap.begin(), heap.begin() + kMostCandidates);
    std::make_heap(heap.begin(), heap.end());
  }
  move.cost += 0.3 * random_.fraction();
  Candidate& candidate = heap.emplace_back(Candidate{base, std::move(move), 0, ++candidates_made_});
  candidate.cost = cost_of(candidate);
  std::push_heap(heap.begin(), heap.end());
}

double Search::cost_of(const Candidate& candidate) const {
  const Base& base = *candidate.base;
  // Singles and follow-ups tire separately.
  const bool is_single = base.disturbances.empty();
  const auto fatigue_of = [&](std::uint64_t key) {
    const auto found = tries_.find(mix(key, is_single));
    return found == tries_.end() ? 0 : fatigue(found->second);
  };
  const Move& move = candidate.move;
  const double own = move.cost + 0.7 * fatigue_of(move.idea) + 0.3 * (fatigue_of(move.group) + fatigue_of(move.style));
  return is_single ? own : own + base.cost + 0.3 * fatigue(base.uses);
}

bool Search::is_untried(Disturbances& disturbances) {
  std::ranges::sort(disturbances);
  std::uint64_t hash = 0;
  for (const Disturbance& each : disturbances) {
    hash = mix(hash, each.action, hash_of(each.point), each.millis, each.turns);
  }
  return tried_.add(hash);
}

std::optional<Disturbances> Search::take_best(std::vector<Candidate>& heap) {
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end());
    if (const double cost = cost_of(heap.back()); cost > heap.back().cost) {
      heap.back().cost = cost;
      std::push_heap(heap.begin(), heap.end());
      continue;
    }
    Candidate best = std::move(heap.back());
    heap.pop_back();
    Disturbances disturbances = best.base->disturbances;
    const bool is_single = disturbances.empty();
    disturbances.insert(disturbances.end(), best.move.disturbances.begin(), best.move.disturbances.end());
    if (!is_untried(disturbances)) continue;
    ++best.base->uses;
    for (const std::uint64_t key : {best.move.idea, best.move.group, best.move.style}) {
      ++tries_[mix(key, is_single)];
    }
    last_base_cost_ = best.base->cost;
    return disturbances;
  }
  return std::nullopt;
}

/// Most are of the longest delays, since a pair of those passes all that two slow sources can.
std::optional<Disturbances> Search::blend() {
  std::vector<const Disturbance*> longest;
  for (const Move& move : ingredients_) {
    const Disturbance& single = move.disturbances.front();
    const bool is_whole_delay = single.action == Action::delay && single.point.offset == 0;
    if (is_whole_delay && std::cmp_equal(single.millis, max_delay_.count())) longest.push_back(&single);
  }
  const auto draw = [&]() -> const Disturbance& {
    if (!longest.empty() && random_.below(4) > 0) return *longest[random_.below(longest.size())];
    const double leaning = random_.fraction();
    const double position = leaning * leaning * static_cast<double>(ingredients_.size());
    return ingredients_[static_cast<std::size_t>(position)].disturbances.front();
  };

  last_base_cost_ = 1;
  for (int tries = 0; tries < kTriesForBlend && !ingredients_.empty(); ++tries) {
    Disturbances disturbances;
    for (std::size_t count = random_.below(4) == 0 ? 2 : kMostInSchedule; count > 0; --count) {
      const Disturbance& added = draw();
      const auto is_same = [&](const Disturbance& other) { return other.is_at(added); };
      if (std::ranges::none_of(disturbances, is_same)) disturbances.push_back(added);
    }
    if (disturbances.size() > 1 && is_untried(disturbances)) return disturbances;
  }
  return std::nullopt;
}

std::optional<Disturbances> Search::next() {
  enum Source { single, follow_up, blended };
  constexpr std::array kTurns = {follow_up, single, follow_up, blended, single};
  const bool has_likely_single = !singles_.empty() && singles_.front().cost < kUnlikely;
  const std::uint64_t turn = schedules_given_++;
  const Source wanted = turn < kRunsOfSingles && has_likely_single ? single : kTurns.at(turn % kTurns.size());
  for (const Source source : {wanted, single, follow_up, blended}) {
    std::optional<Disturbances> found =
        source == blended ? blend() : take_best(source == single ? singles_ : follow_ups_);
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace tickloop::schedules
