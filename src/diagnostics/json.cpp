// The report for programs. Its names are public: docs/explain.md lists them, and js/tickloop/diagnostics.ts hands them
// on.
//
// It is written as text, an entry to a line, because a tree of values for a million timers would take gigabytes.

#include <fmt/format.h>

#include <unordered_map>

#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

std::string millis_or_null(const std::optional<loop::Duration>& duration) {
  return duration ? fmt::format("{}", loop::to_millis(loop::Instant(*duration))) : "null";
}

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

class Entries {
 public:
  std::string format(const PendingWork& work) {
    return fmt::format(R"({{"kind":"{}","label":{},"hasRef":{},"holdsLoop":{},"background":{},)"
                       R"("delayMs":{},"dueInMs":{},"fired":{},"site":{},"source":{},"siteIsOrigin":{},)"
                       R"("package":{},"packageSite":{},"unrefSite":{}}})",
                       kind_name(work.kind), string_or_null(work.label), work.has_ref, work.holds_loop, work.background,
                       millis_or_null(work.delay), millis_or_null(work.due_in), work.fired, of(work.site).position,
                       of(work.site).source, work.site_is_origin, string_or_null(work.package),
                       of(work.package_site).position, of(work.unref_site).position);
  }

 private:
  struct SiteJson {
    std::string position = "null";
    std::string source = "null";
  };

  const SiteJson& of(const std::shared_ptr<const Site>& site) {
    const auto [found, is_new] = sites_.try_emplace(site.get());
    if (is_new && site) {
      found->second = {
          fmt::format(R"({{"file":{},"line":{},"column":{}}})", json_string(site->file), site->line, site->column),
          string_or_null(site->source)};
    }
    return found->second;
  }

  std::unordered_map<const Site*, SiteJson> sites_;
};

}  // namespace
}  // namespace tickloop::diagnostics

std::string tickloop::explain_json(std::span<const PendingWork> pending) {
  diagnostics::Entries entries;
  std::string json = R"({"pending":[)";
  for (const PendingWork& work : pending) {
    json += &work == pending.data() ? "\n" : ",\n";
    json += entries.format(work);
  }
  json += "\n]}\n";
  return json;
}
