// It is written as text, an entry to a line, because a tree of values for a million timers would take gigabytes.

#include "diagnostics/json.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "diagnostics/kinds.hpp"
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
  explicit Entries(Detail detail) : detail_(detail) {}

  template <class Entry>
  std::string list(std::span<const Entry> entries) {
    std::string json = "[";
    for (const Entry& entry : entries) {
      json += &entry == entries.data() ? "\n" : ",\n";
      json += format(entry);
    }
    json += "\n]";
    return json;
  }

 private:
  struct SiteJson {
    std::string position = "null";
    std::string source = "null";
  };

  std::string format(const PendingWork& work) {
    return fmt::format(R"({{"kind":"{}","label":{},"hasRef":{},"holdsLoop":{},"background":{},)"
                       R"("delayMs":{},"dueInMs":{},"fired":{},"site":{},"source":{},"siteIsOrigin":{},)"
                       R"("package":{},"packageSite":{},"unrefSite":{}{}}})",
                       words_for(work.kind).name, string_or_null(work.label), work.has_ref, work.holds_loop,
                       work.background, millis_or_null(work.delay), millis_or_null(work.due_in), work.fired,
                       of(work.site).position, of(work.site).source, work.site_is_origin, string_or_null(work.package),
                       of(work.package_site).position, of(work.unref_site).position,
                       detail_ == Detail::detailed ? details(work) : "");
  }

  std::string details(const PendingWork& work) {
    std::vector<std::string> callers;
    callers.reserve(work.callers.size());
    for (const auto& caller : work.callers) {
      callers.push_back(fmt::format(R"({{"site":{},"source":{}}})", of(caller).position, of(caller).source));
    }
    return fmt::format(R"(,"callers":[{}],"exempt":{}{})", fmt::join(callers, ","), work.exempt,
                       work.body_is_unread ? R"(,"bodyIsUnread":true)" : "");
  }

  std::string format(const WaitingFunction& function) {
    return fmt::format(
        R"({{"name":{},"isTopLevel":{},"site":{},"source":{},"waitedMs":{},"awaitedBy":{},"exempt":{}}})",
        string_or_null(function.name), function.is_top_level, of(function.site).position, of(function.site).source,
        millis_or_null(function.waited), function.awaited_by ? fmt::to_string(*function.awaited_by) : "null",
        function.exempt);
  }

  std::string format(const Disturbance& disturbance) {
    const SiteJson& site = of(disturbance.stack.empty() ? nullptr : disturbance.stack.front());
    return fmt::format(R"({{"kind":"{}","atMs":{},"lengthMs":{},"what":{},"site":{},"source":{}}})",
                       name_of(disturbance.kind), millis_or_null(disturbance.time), millis_or_null(disturbance.length),
                       json_string(disturbance.what), site.position, site.source);
  }

  const SiteJson& of(const std::shared_ptr<const Site>& site) {
    const auto [found, is_new] = sites_.try_emplace(site.get());
    if (is_new && site) {
      found->second = {
          fmt::format(R"({{"file":{},"line":{},"column":{}}})", json_string(site->file), site->line, site->column),
          string_or_null(site->source)};
    }
    return found->second;
  }

  Detail detail_;
  std::unordered_map<const Site*, SiteJson> sites_;
};

}  // namespace

std::string to_json(std::span<const PendingWork> pending, Detail detail) {
  return Entries(detail).list(pending);
}

std::string to_json(std::span<const WaitingFunction> waiting) {
  return Entries(Detail::plain).list(waiting);
}

}  // namespace tickloop::diagnostics

std::string tickloop::Explanation::json() const {
  using namespace diagnostics;
  std::string json = R"({"pending":)" + to_json(pending, Detail::plain) + R"(,"waiting":)" + to_json(waiting);
  if (!disturbances.empty()) json += R"(,"disturbances":)" + Entries(Detail::plain).list(std::span(disturbances));
  return json + "}\n";
}

std::string tickloop::explain_json(std::span<const PendingWork> pending) {
  return R"({"pending":)" + diagnostics::to_json(pending, diagnostics::Detail::plain) + "}\n";
}
