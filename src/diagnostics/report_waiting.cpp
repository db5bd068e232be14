// The part of the report that lists waiting functions. An entry is a chain: a function that waits for no other in the
// list, then the one that waits for it, and so on outwards. Chains through the same awaits make one entry.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "diagnostics/report_parts.hpp"
#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

constexpr std::size_t kMostAwaitersShown = 8;

/// The awaits from one function outwards. Each distinct route is kept once, so comparing two costs nothing.
struct Route {
  const WaitingFunction* function;
  const Route* outer;
};

struct Chains {
  const Route* route;
  std::size_t count;
  loop::Duration least_waited;
  loop::Duration most_waited;
};

class Routes {
 public:
  /// Recursion adds nothing to a route, so that its depth does not tell chains apart.
  const Route* extend(const Route* outer, const WaitingFunction& function) {
    if (outer != nullptr && outer->function->site == function.site) return outer;
    return &routes_.try_emplace({outer, function.site.get()}, Route{&function, outer}).first->second;
  }

 private:
  std::map<std::pair<const Route*, const Site*>, Route> routes_;
};

std::vector<Chains> chains_of(std::span<const WaitingFunction> waiting, Routes& routes) {
  std::vector<const Route*> route_of(waiting.size());
  std::vector<bool> is_innermost(waiting.size(), true);
  for (std::size_t index = waiting.size(); index-- > 0;) {
    const std::optional<std::size_t> awaiter = waiting[index].awaited_by;
    const bool is_awaited = awaiter && *awaiter > index && *awaiter < waiting.size();
    if (is_awaited) is_innermost[*awaiter] = false;
    route_of[index] = routes.extend(is_awaited ? route_of[*awaiter] : nullptr, waiting[index]);
  }

  std::vector<Chains> all;
  std::map<const Route*, std::size_t> positions;
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    if (!is_innermost[index]) continue;
    const loop::Duration waited = waiting[index].waited;
    const auto [found, is_new] = positions.try_emplace(route_of[index], all.size());
    Chains& chains = is_new ? all.emplace_back(Chains{route_of[index], 0, waited, waited}) : all[found->second];
    ++chains.count;
    chains.least_waited = std::min(chains.least_waited, waited);
    chains.most_waited = std::max(chains.most_waited, waited);
  }
  return all;
}

std::string title_of(const WaitingFunction& function) {
  if (function.is_top_level) return "the top level";
  return function.name.empty() ? "a nameless function" : printable(function.name) + "()";
}

void add_chains(Page& page, const Chains& chains) {
  const WaitingFunction& innermost = *chains.route->function;
  const std::string calls = chains.count == 1 ? "" : format_count(chains.count) + " calls of ";
  const bool has_waited = chains.most_waited > loop::Duration::zero();
  page.add_entry(calls + title_of(innermost),
                 has_waited ? ", for " + format_range(chains.least_waited, chains.most_waited) : "");
  page.add_site("at", *innermost.site);

  std::size_t awaiters = 0;
  for (const Route* route = chains.route->outer; route != nullptr; route = route->outer) {
    if (++awaiters > kMostAwaitersShown) continue;
    page.add_site(fmt::format("awaited by {} at", title_of(*route->function)), *route->function->site);
  }
  if (awaiters > kMostAwaitersShown)
    page.add_note(fmt::format("and {} more", format_count(awaiters - kMostAwaitersShown)));
}

}  // namespace

void add_waiting_functions(Page& page, std::span<const WaitingFunction> waiting, std::string_view advice) {
  if (waiting.empty()) return;
  page.add_heading("still waiting");
  Routes routes;
  for (const Chains& chains : chains_of(waiting, routes)) {
    add_chains(page, chains);
  }
  page.add_advice(advice);
}

}  // namespace tickloop::diagnostics
