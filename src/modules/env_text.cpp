#include "modules/env_text.hpp"

#include <algorithm>

#include "modules/source_text.hpp"

namespace tickloop::modules {
namespace {

constexpr std::string_view kBlanks = " \t";

std::string_view trim_start(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

std::string_view trim(std::string_view text) {
  return trim_start(text.substr(0, text.find_last_not_of(kBlanks) + 1));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = text.find(from); found != std::string_view::npos; found = text.find(from)) {
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

/// Takes a line from the front of `text`, and gives it without its end.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Takes a value from the front of `text`, with the rest of its last line.
std::string take_value(std::string_view& text) {
  text = trim_start(text);
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'') || text.starts_with('`');
  if (!is_quoted) {
    const std::string_view line = take_line(text);
    return std::string(trim(line.substr(0, line.find('#'))));
  }
  const char quote = text.front();
  const std::size_t end = text.find(quote, 1);
  if (end == std::string_view::npos) return std::string(take_line(text));
  const std::string_view value = text.substr(1, end - 1);
  text.remove_prefix(end);
  take_line(text);
  return quote == '"' ? replace_all(value, "\\n", "\n") : std::string(value);
}

std::string_view without_export(std::string_view name) {
  constexpr std::string_view kExport = "export";
  const bool is_exported = name.starts_with(kExport) && name.find_first_of(kBlanks) == kExport.size();
  return is_exported ? trim_start(name.substr(kExport.size())) : name;
}

}  // namespace

std::map<std::string, std::string> parse_env(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::string lines = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");

  std::map<std::string, std::string> variables;
  for (std::string_view rest = lines; !rest.empty();) {
    const std::size_t end = rest.find_first_of("=\n");
    const std::string_view name = without_export(trim(rest.substr(0, end)));
    if (end == std::string_view::npos || rest[end] == '\n' || name.empty() || name.starts_with('#')) {
      take_line(rest);
      continue;
    }
    rest.remove_prefix(end + 1);
    variables[std::string(name)] = take_value(rest);
  }
  return variables;
}

}  // namespace tickloop::modules
