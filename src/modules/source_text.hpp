#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "modules/errors.hpp"
#include "modules/files.hpp"
#include "tickloop/limits.hpp"

namespace tickloop::modules {

inline constexpr std::size_t kSourceLimit = kMaxSourceSize;
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_utf8(std::string_view text);

/// A file's text as its author sees it: valid UTF-8, with no byte-order mark.
class SourceText {
 public:
  /// Throws LoadError, naming `name`, if the bytes are too many or not UTF-8.
  SourceText(std::string bytes, const std::string& name);
  SourceText(const SourceText&) = delete;
  SourceText& operator=(const SourceText&) = delete;

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Without its terminator. Empty if there is no such line. Lines end where JavaScript ends them.
  [[nodiscard]] std::string_view line(int number) const;

  [[nodiscard]] Position position_of(std::size_t offset) const;

 private:
  const std::vector<std::string_view>& lines() const;

  std::string text_;
  /// Found on first use: most files never appear in a stack trace.
  mutable std::vector<std::string_view> lines_;
};

}  // namespace tickloop::modules
