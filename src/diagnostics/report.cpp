// The report for people: up to three parts, a few lines for each site, and a line that says what to do.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

using Kind = PendingWork::Kind;

/// Work of one kind from one site, oldest first. Never empty.
using Group = std::vector<const PendingWork*>;

auto position(const std::shared_ptr<const Site>& site) {
  using Position = std::tuple<std::string_view, int, int>;
  return site ? Position(site->file, site->line, site->column) : Position();
}

/// Sockets from one site differ in their labels, but with no site the label is all there is to tell work apart.
auto group_key(const PendingWork& work) {
  const auto& site = work.site ? work.site : work.package_site;
  const std::string_view label = site ? std::string_view() : work.label;
  return std::tuple(work.kind, position(site), work.site_is_origin, std::string_view(work.package), label);
}

/// The report's parts. Idle work, such as a paused socket, is in none.
enum class Part { holding, dropped, signals, none };

Part part_of(const PendingWork& work) {
  if (work.holds_loop) return Part::holding;
  if (work.kind == Kind::signal) return Part::signals;
  return work.has_ref ? Part::none : Part::dropped;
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

/// "5 s", or "1 s to 5 s" when the members differ.
std::string range_of(const Group& group, std::optional<loop::Duration> PendingWork::* field) {
  const auto [least, most] = std::ranges::minmax(group, {}, field);
  const std::string from = format_duration((least->*field).value_or(loop::Duration()));
  const std::string to = format_duration((most->*field).value_or(loop::Duration()));
  return from == to ? from : from + " to " + to;
}

std::string subject(const Group& group) {
  const PendingWork& first = *group.front();
  const std::string_view kind = kind_name(first.kind);
  std::string text = group.size() == 1 ? std::string(kind) : fmt::format("{} {}s", format_count(group.size()), kind);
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
  if (work.kind == Kind::socket || work.kind == Kind::server) return "close the sockets and servers";
  if (work.kind == Kind::standard_input) return "stop reading standard input";
  if (work.kind == Kind::keep_alive) return "have the host release its keep-alives";
  if (!work.package.empty()) return "stop what the packages are doing";
  return "clear the timers when their work is done";
}

std::string advice_on_holding(const std::vector<Group>& groups) {
  std::vector<std::string_view> remedies;
  for (const Group& group : groups) {
    const std::string_view next = remedy(*group.front());
    if (std::ranges::find(remedies, next) == remedies.end()) remedies.push_back(next);
  }
  return fmt::format("To let the script end, {}.", fmt::join(remedies, "; "));
}

std::string_view advice_on_dropped(const std::vector<Group>& groups) {
  const auto is_signal = [](const Group& group) { return group.front()->delay && !group.front()->label.empty(); };
  if (std::ranges::all_of(groups, is_signal)) {
    return "A timeout signal never holds the loop. For a deadline that must fire, abort a controller from setTimeout.";
  }
  return "The script does not wait for these. If one must fire, do not unref it, and clear it when its work is done.";
}

class Report {
 public:
  explicit Report(const ExplainOptions& options) : options_(options) {}

  void add_part(std::string_view heading, const std::vector<Group>& groups, std::string_view advice) {
    if (groups.empty()) return;
    if (!text_.empty()) text_ += '\n';
    text_ += styled(kHeading, heading) + ":\n";
    for (const Group& group : groups) {
      add_group(group);
    }
    text_ += fmt::format("  {}\n", styled(kAdvice, advice));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  // Parameters of the terminal's "select graphic rendition" sequence.
  static constexpr std::string_view kHeading = "1;33";
  static constexpr std::string_view kSubject = "1";
  static constexpr std::string_view kPlace = "36";
  static constexpr std::string_view kGutter = "2";
  static constexpr std::string_view kAdvice = "32";

  [[nodiscard]] std::string styled(std::string_view style, std::string_view text) const {
    return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  void add_group(const Group& group) {
    const PendingWork& first = *group.front();
    const std::string package = first.package.empty() ? "" : ", made by " + printable(first.package);
    text_ += fmt::format("  {}{}{}\n", styled(kSubject, subject(group)), timing(group), package);

    const auto& shown = first.site ? first.site : first.package_site;
    if (shown) add_site(first.site_is_origin ? "in a chain that began at" : "at", *shown);
    if (first.has_ref || !first.unref_site) return;
    const Site& unref = *first.unref_site;
    if (!shown || unref.file != shown->file || unref.line != shown->line) add_site("unref'd at", unref);
  }

  void add_site(std::string_view lead, const Site& site) {
    const std::string file = printable(short_path(site.file, options_.folder));
    text_ += fmt::format("    {} {}\n", lead, styled(kPlace, fmt::format("{}:{}:{}", file, site.line, site.column)));
    if (!site.source.empty()) text_ += fmt::format("    {} {}\n", styled(kGutter, "|"), printable(site.source));
  }

  const ExplainOptions& options_;
  std::string text_;
};

}  // namespace
}  // namespace tickloop::diagnostics

std::string tickloop::explain(std::span<const PendingWork> pending, const ExplainOptions& options) {
  using namespace diagnostics;
  const std::vector<Group> holding = groups_of(pending, Part::holding);
  const std::vector<Group> dropped = groups_of(pending, Part::dropped);
  const std::vector<Group> signals = groups_of(pending, Part::signals);
  if (holding.empty() && dropped.empty() && signals.empty()) return "nothing is pending\n";
  Report report(options);
  report.add_part("holding the loop", holding, advice_on_holding(holding));
  report.add_part("unref'd, never fired", dropped, advice_on_dropped(dropped));
  report.add_part("listening for signals", signals, "A signal's listener never holds the loop.");
  return report.text();
}
