#include "diagnostics/page.hpp"

#include <fmt/core.h>

#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

// Parameters of the terminal's "select graphic rendition" sequence.
constexpr std::string_view kHeadingStyle = "1;33";
constexpr std::string_view kSubjectStyle = "1";
constexpr std::string_view kPlaceStyle = "36";
constexpr std::string_view kFaintStyle = "2";
constexpr std::string_view kAdviceStyle = "32";

}  // namespace

void Page::add_heading(std::string_view heading) {
  if (!text_.empty()) text_ += '\n';
  text_ += styled(kHeadingStyle, heading) + ":\n";
}

void Page::add_entry(std::string_view subject, std::string_view details) {
  text_ += fmt::format("  {}{}\n", styled(kSubjectStyle, subject), details);
}

void Page::add_site(std::string_view lead, const Site& site) {
  const std::string file = printable(short_path(site.file, options_.folder));
  text_ += fmt::format("    {} {}\n", lead, styled(kPlaceStyle, fmt::format("{}:{}:{}", file, site.line, site.column)));
  if (!site.source.empty()) text_ += fmt::format("    {} {}\n", styled(kFaintStyle, "|"), printable(site.source));
}

void Page::add_callers(std::span<const std::shared_ptr<const Site>> callers) {
  for (const auto& caller : callers) {
    add_site("called from", *caller);
  }
}

void Page::add_note(std::string_view note) {
  text_ += fmt::format("    {}\n", styled(kFaintStyle, note));
}

void Page::add_advice(std::string_view advice) {
  text_ += fmt::format("  {}\n", styled(kAdviceStyle, advice));
}

std::string Page::styled(std::string_view style, std::string_view text) const {
  return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

}  // namespace tickloop::diagnostics
