#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "schedules/moves.hpp"

namespace tickloop::schedules {

/// Chooses the schedules to try. It first learns of the undisturbed run, and then of each one that it asked for.
class Strategy {
 public:
  virtual ~Strategy() = default;

  virtual void learn(const RunLog& log) = 0;
  /// Empty once it has run out of schedules.
  virtual std::optional<Disturbances> next() = 0;
};

/// Tries the likeliest single disturbances first. After those it takes turns among three sources:
///
/// - the remaining single disturbances;
/// - follow-ups, which add one disturbance to an earlier schedule, aimed by that schedule's own run. They come first
///   where that run did something new, such as a retry;
/// - blends of two or three singles, for bugs in which no one disturbance shows any sign.
///
/// An idea costs more each time that it is tried, and so does a group, so a hot loop gets no more runs than a line that
/// runs once. The same seed and the same logs give the same schedules.
class Search final : public Strategy {
 public:
  Search(std::chrono::milliseconds max_delay, std::uint64_t seed) : max_delay_(max_delay), random_(seed) {}

  void learn(const RunLog& log) override;
  std::optional<Disturbances> next() override;

 private:
  /// A schedule that has run, and that moves are added to.
  struct Base {
    Disturbances disturbances;
    double cost = 0;
    int uses = 0;
  };

  struct Candidate {
    std::shared_ptr<Base> base;
    Move move;
    /// When it was last worked out. It only ever rises.
    double cost = 0;
    std::uint64_t number = 0;

    /// For a heap with the cheapest on top, and no ties.
    bool operator<(const Candidate& other) const { return std::tie(other.cost, other.number) < std::tie(cost, number); }
  };

  /// Forgets all once it is full, so that memory stays flat.
  class Memory {
   public:
    /// Returns whether it is new.
    bool add(std::uint64_t hash);

   private:
    std::unordered_set<std::uint64_t> hashes_;
  };

  /// Lower for a run that did more that is new. Empty if it repeated another exactly.
  std::optional<double> staleness_of(const RunLog& log);
  void add_singles(const RunLog& log);
  void add_follow_ups(const RunLog& log, double staleness);
  void push(std::vector<Candidate>& heap, const std::shared_ptr<Base>& base, Move move);
  [[nodiscard]] double cost_of(const Candidate& candidate) const;
  std::optional<Disturbances> take_best(std::vector<Candidate>& heap);
  std::optional<Disturbances> blend();
  bool is_untried(Disturbances& disturbances);

  std::chrono::milliseconds max_delay_;
  Random random_;
  bool has_first_run_ = false;
  std::uint64_t candidates_made_ = 0;
  std::uint64_t schedules_given_ = 0;

  std::vector<Candidate> singles_;
  std::vector<Candidate> follow_ups_;
  /// The singles that blends are made of, the likeliest first.
  std::vector<Move> ingredients_;
  std::unordered_set<std::uint64_t> single_ideas_;
  /// By idea, by group and by style.
  std::unordered_map<std::uint64_t, int> tries_;
  Memory tried_;
  Memory runs_;
  Memory features_;

  /// That of the base of the schedule that was last given.
  double last_base_cost_ = 0;
};

}  // namespace tickloop::schedules
