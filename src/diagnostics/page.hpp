#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tickloop/diagnostics.hpp"

namespace tickloop::diagnostics {

/// Lays out the report for people. A part is a heading, entries, and a line that says what to do. An entry is a line
/// that names something, and then its sites.
class Page {
 public:
  explicit Page(const ExplainOptions& options) : options_(options) {}

  void add_heading(std::string_view heading);
  /// Both must be printable().
  void add_entry(std::string_view subject, std::string_view details = {});
  void add_site(std::string_view lead, const Site& site);
  void add_callers(std::span<const std::shared_ptr<const Site>> callers);
  /// A line among an entry's sites.
  void add_note(std::string_view note);
  void add_advice(std::string_view advice);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::string styled(std::string_view style, std::string_view text) const;

  const ExplainOptions& options_;
  std::string text_;
};

}  // namespace tickloop::diagnostics
