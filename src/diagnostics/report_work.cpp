// The parts of the report that list pending work. What it says of each kind comes from kinds.cpp.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "diagnostics/kinds.hpp"
#include "diagnostics/report_parts.hpp"
#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

constexpr const char* kUnread = ", answered, but nobody has read the response body";

/// Work of one kind from one site and the same callers, oldest first. Never empty.
using Group = std::vector<const PendingWork*>;

using SitePosition = std::tuple<std::string_view, int, int>;

SitePosition position(const std::shared_ptr<const Site>& site) {
  return site ? SitePosition(site->file, site->line, site->column) : SitePosition();
}

/// Sockets from one site differ in their labels, but with no site the label is all there is to tell work apart.
auto group_key(const PendingWork& work) {
  const auto& site = work.site ? work.site : work.package_site;
  const std::string_view label = site ? std::string_view() : work.label;
  std::vector<SitePosition> callers(work.callers.size());
  std::ranges::transform(work.callers, callers.begin(), position);
  return std::tuple(work.kind, position(site), std::move(callers), work.site_is_origin, std::string_view(work.package),
                    label, work.body_is_unread);
}

/// Idle work, such as a paused socket, is in none. Nor are a socket's or a server's own timers.
enum class Part { holding, unread, never_fired, active, signals, none };

Part part_of(const PendingWork& work) {
  if (work.holds_loop) return Part::holding;
  if (work.kind == PendingWork::Kind::signal) return Part::signals;
  if (work.body_is_unread) return Part::unread;
  if (work.has_ref || (work.background && work.label.empty())) return Part::none;
  return work.is_timer() && work.fired == 0 ? Part::never_fired : Part::active;
}

std::vector<Group> groups_of(std::span<const PendingWork> pending, Part part) {
  std::vector<Group> groups;
  std::map<decltype(group_key({})), std::size_t> indices;
  for (const PendingWork& work : pending) {
    if (part_of(work) != part) continue;
    const auto [found, is_new] = indices.try_emplace(group_key(work), groups.size());
    if (is_new) groups.emplace_back();
    groups[found->second].push_back(&work);
  }
  return groups;
}

std::string range_of(const Group& group, std::optional<loop::Duration> PendingWork::* field) {
  const auto [least, most] = std::ranges::minmax(group, {}, field);
  return format_range((least->*field).value_or(loop::Duration()), (most->*field).value_or(loop::Duration()));
}

std::string subject(const Group& group) {
  const PendingWork& first = *group.front();
  const KindWords words = words_for(first.kind);
  std::string text =
      group.size() == 1 ? std::string(words.name) : fmt::format("{} {}", format_count(group.size()), words.plural);
  if (first.label.empty()) return text;
  const bool alike = std::ranges::all_of(group, [&](const PendingWork* work) { return work->label == first.label; });
  return fmt::format("{} ({}{})", text, printable(first.label), alike ? "" : " and others");
}

std::string timing(const Group& group) {
  if (!group.front()->delay) return "";
  std::uint64_t fired = 0;
  for (const PendingWork* work : group) {
    fired += work->fired;
  }
  return fmt::format(" of {}, due in {}, fired {} time{}", range_of(group, &PendingWork::delay),
                     range_of(group, &PendingWork::due_in), format_count(fired), fired == 1 ? "" : "s");
}

std::string_view remedy(const PendingWork& work) {
  if (work.body_is_unread) return "read or discard the body of each response";
  return work.is_timer() && !work.package.empty() ? "stop what the packages are doing" : words_for(work.kind).remedy;
}

std::string advice_on_holding(const std::vector<Group>& groups) {
  std::vector<std::string_view> remedies;
  for (const Group& group : groups) {
    const std::string_view next = remedy(*group.front());
    if (std::ranges::find(remedies, next) == remedies.end()) remedies.push_back(next);
  }
  return fmt::format("To let the script end, {}.", fmt::join(remedies, "; "));
}

std::string_view advice_on_never_fired(const std::vector<Group>& groups) {
  const auto is_signal = [](const Group& group) { return group.front()->delay && !group.front()->label.empty(); };
  if (std::ranges::all_of(groups, is_signal)) {
    return "A timeout signal never holds the loop. For a deadline that must fire, abort a controller from setTimeout.";
  }
  return "The script does not wait for these. If one must fire, do not unref it, and clear it when its work is done.";
}

void add_group(Page& page, const Group& group) {
  const PendingWork& first = *group.front();
  const std::string package = first.package.empty() ? "" : ", made by " + printable(first.package);
  page.add_entry(subject(group), timing(group) + package + (first.body_is_unread ? kUnread : ""));

  const auto& shown = first.site ? first.site : first.package_site;
  if (shown) page.add_site(first.site_is_origin ? "in a chain that began at" : "at", *shown);
  page.add_callers(first.callers);
  if (first.has_ref || !first.unref_site) return;
  const auto is_unref_line = [&unref = *first.unref_site](const std::shared_ptr<const Site>& site) {
    return site && site->file == unref.file && site->line == unref.line;
  };
  if (!is_unref_line(shown) && std::ranges::none_of(first.callers, is_unref_line)) {
    page.add_site("unref'd at", *first.unref_site);
  }
}

void add_part(Page& page, std::string_view heading, const std::vector<Group>& groups, std::string_view advice) {
  if (groups.empty()) return;
  page.add_heading(heading);
  for (const Group& group : groups) {
    add_group(page, group);
  }
  page.add_advice(advice);
}

}  // namespace

void add_holding_work(Page& page, std::span<const PendingWork> pending, bool has_exited) {
  const std::vector<Group> holding = groups_of(pending, Part::holding);
  if (has_exited) {
    add_part(page, "cut off by the exit", holding,
             "To let this work finish, wait for it first, or set process.exitCode and let the script end by itself.");
  } else {
    add_part(page, "holding the loop", holding, advice_on_holding(holding));
  }
}

void add_other_work(Page& page, std::span<const PendingWork> pending) {
  add_part(page, "paused, and keeping a server waiting", groups_of(pending, Part::unread),
           "A server cannot finish sending these. Read or discard the body of each response.");
  const std::vector<Group> never_fired = groups_of(pending, Part::never_fired);
  add_part(page, "unref'd, never fired", never_fired, advice_on_never_fired(never_fired));
  add_part(page, "unref'd, but active", groups_of(pending, Part::active),
           "These work for as long as something else holds the loop. The script does not wait for them.");
  add_part(page, "listening for signals", groups_of(pending, Part::signals),
           "A signal's listener never holds the loop.");
}

}  // namespace tickloop::diagnostics
