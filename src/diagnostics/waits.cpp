#include "diagnostics/waits.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace tickloop::diagnostics {
namespace {

/// A comment exempts all that its `await` waits for. And a function is exempt if all that it waits for is.
void spread_exemptions(std::vector<WaitingFunction>& waiting, const Waits::Lines& exempt_timers) {
  for (std::size_t index = waiting.size(); index-- > 0;) {
    WaitingFunction& function = waiting[index];
    if (function.awaited_by) function.exempt |= waiting[*function.awaited_by].exempt;
  }
  std::vector<std::optional<bool>> inner_are_exempt(waiting.size());
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    WaitingFunction& function = waiting[index];
    const bool armed_exempt_timer = exempt_timers.contains({function.site->file, function.site->line});
    function.exempt |= inner_are_exempt[index].value_or(armed_exempt_timer);
    if (!function.awaited_by) continue;
    std::optional<bool>& so_far = inner_are_exempt[*function.awaited_by];
    so_far = so_far.value_or(true) && function.exempt;
  }
}

}  // namespace

Waits::AwaitId Waits::add_await(WaitingFunction common) {
  awaits_.push_back(std::move(common));
  return static_cast<AwaitId>(awaits_.size() - 1);
}

void Waits::suspend(CallId call, AwaitId at, CallId awaited_by) {
  suspended_[call] = {at, awaited_by, clock_.now()};
}

std::vector<Waits::CallId> Waits::innermost_first() const {
  // For each call that is not listed yet, how many that it waits for are not listed either.
  std::map<CallId, std::size_t> unlisted;
  for (const auto& [call, suspension] : suspended_) {
    unlisted.try_emplace(call);
    if (suspended_.contains(suspension.awaited_by)) ++unlisted[suspension.awaited_by];
  }
  std::vector<CallId> leaves;
  for (const auto& [call, inner] : unlisted) {
    if (inner == 0) leaves.push_back(call);
  }

  std::vector<CallId> order;
  for (const CallId leaf : leaves) {
    auto next = unlisted.find(leaf);
    do {
      order.push_back(next->first);
      unlisted.erase(next);
      next = unlisted.find(suspended_.at(order.back()).awaited_by);
    } while (next != unlisted.end() && --next->second == 0);
  }
  // What is left waits in a circle.
  for (const auto& [call, inner] : unlisted) {
    order.push_back(call);
  }
  return order;
}

std::vector<WaitingFunction> Waits::list(loop::Instant now, const Lines& exempt_timers) const {
  const std::vector<CallId> order = innermost_first();
  std::vector<WaitingFunction> waiting(order.size());
  std::unordered_map<CallId, std::size_t> further_on;
  for (std::size_t index = order.size(); index-- > 0;) {
    const Suspension& suspension = suspended_.at(order[index]);
    WaitingFunction& function = waiting[index] = awaits_.at(static_cast<std::size_t>(suspension.at));
    function.waited = std::max(now - suspension.since, loop::Duration::zero());
    if (const auto awaiter = further_on.find(suspension.awaited_by); awaiter != further_on.end()) {
      function.awaited_by = awaiter->second;
    }
    further_on.emplace(order[index], index);
  }
  spread_exemptions(waiting, exempt_timers);
  return waiting;
}

}  // namespace tickloop::diagnostics
