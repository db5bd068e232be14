#include "schedules/shrink.hpp"

#include <algorithm>
#include <map>

namespace tickloop::schedules {
namespace {

class Shrinker {
 public:
  Shrinker(Disturbances failing, const std::function<bool(const Disturbances&)>& fails)
      : best_(std::move(failing)), fails_(fails) {}

  [[nodiscard]] const Disturbances& best() const { return best_; }

  /// Tries without each half, then each quarter, and so on down to each one.
  void drop() {
    for (std::size_t size = (best_.size() + 1) / 2; size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
      for (std::size_t start = 0; start < best_.size();) {
        Disturbances fewer = best_;
        const auto first = fewer.begin() + static_cast<std::ptrdiff_t>(start);
        fewer.erase(first, first + static_cast<std::ptrdiff_t>(std::min(size, fewer.size() - start)));
        if (!accept(fewer)) start += size;
      }
    }
  }

  void shorten() {
    for (std::size_t index = 0; index < best_.size(); ++index) {
      lessen(index, &Disturbance::turns, 0);
      lessen(index, &Disturbance::millis, best_[index].action == Action::delay ? 0 : 1);
    }
  }

 private:
  bool accept(const Disturbances& disturbances) {
    const auto [known, is_new] = results_.try_emplace(disturbances);
    if (is_new) known->second = fails_(disturbances);
    if (known->second) best_ = disturbances;
    return known->second;
  }

  void lessen(std::size_t index, std::uint32_t Disturbance::* length, std::uint32_t least) {
    const auto accept_length = [&](std::uint32_t tried) {
      Disturbances shorter = best_;
      shorter[index].*length = tried;
      return accept(shorter);
    };
    if (best_[index].*length <= least || accept_length(least)) return;
    for (std::uint32_t passing = least; best_[index].*length - passing > 1;) {
      const std::uint32_t middle = passing + (best_[index].*length - passing) / 2;
      if (!accept_length(middle)) passing = middle;
    }
  }

  Disturbances best_;
  const std::function<bool(const Disturbances&)>& fails_;
  std::map<Disturbances, bool> results_;
};

}  // namespace

Disturbances shrink(Disturbances failing, Shrinking goal, const std::function<bool(const Disturbances&)>& fails) {
  Shrinker shrinker(std::move(failing), fails);
  // Each change may make room for another.
  for (Disturbances before; before != shrinker.best();) {
    before = shrinker.best();
    shrinker.drop();
    if (goal == Shrinking::fewest_and_shortest) shrinker.shorten();
  }
  return shrinker.best();
}

}  // namespace tickloop::schedules
