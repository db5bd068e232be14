// The report for people: what stopped or ended the script, what holds the loop, who waits, and then the rest.

#include <fmt/core.h>

#include "diagnostics/kinds.hpp"
#include "diagnostics/report_parts.hpp"
#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

void add_stack(Page& page, const CallSites& stack) {
  if (stack.empty()) return;
  page.add_site("at", *stack.front());
  page.add_callers(std::span(stack).subspan(1));
}

void add_stuck_callback(Page& page, const LongCallback& stuck) {
  page.add_heading("stuck in one callback");
  page.add_entry("running", " for " + format_duration(stuck.ran_for) + ", with its promise jobs and ticks");
  add_stack(page, stuck.stack);
  page.add_advice("No timer or I/O runs until all of those end. To let them in, await an immediate or a timer.");
}

void add_exit(Page& page, const CallSites& stack) {
  if (stack.empty()) return;
  page.add_heading("what ended the script");
  page.add_entry("a call to exit");
  add_stack(page, stack);
}

void add_disturbances(Page& page, const std::vector<Disturbance>& disturbances) {
  if (disturbances.empty()) return;
  page.add_heading("disturbed by the schedule");
  for (const Disturbance& each : disturbances) {
    page.add_entry(name_of(each.kind), fmt::format(" at {}: {}", format_duration(each.time), each.what));
    add_stack(page, each.stack);
  }
}

std::string_view advice_on_waiting(const Explanation& facts) {
  if (facts.exit) return "The exit came first, so the code after each await never ran.";
  return "If these should have finished, look for a path on which nothing settles the promise at the innermost await.";
}

std::string text_of(const Page& page) {
  return page.text().empty() ? "nothing is pending\n" : page.text();
}

}  // namespace
}  // namespace tickloop::diagnostics

std::string tickloop::Disturbance::text(const std::filesystem::path& folder) const {
  using namespace diagnostics;
  const auto line_of = [&](const Site& site) {
    return fmt::format("{}:{}", printable(short_path(site.file, folder)), site.line);
  };
  if (stack.empty()) return what;
  return what + " at " + line_of(*stack[0]) + (stack.size() > 1 ? ", called from " + line_of(*stack[1]) : "");
}

std::string tickloop::Explanation::text(const ExplainOptions& options) const {
  using namespace diagnostics;
  Page page(options);
  add_disturbances(page, disturbances);
  if (stuck) add_stuck_callback(page, *stuck);
  if (exit) add_exit(page, *exit);
  add_holding_work(page, pending, exit.has_value());
  add_waiting_functions(page, waiting, advice_on_waiting(*this));
  add_other_work(page, pending);
  return text_of(page);
}

std::string tickloop::explain(std::span<const PendingWork> pending, const ExplainOptions& options) {
  using namespace diagnostics;
  Page page(options);
  add_holding_work(page, pending, false);
  add_other_work(page, pending);
  return text_of(page);
}
