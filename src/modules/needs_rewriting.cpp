#include "modules/needs_rewriting.hpp"

#include <algorithm>

namespace tickloop::modules {
namespace {

bool is_ascii_name_part(char character) {
  const bool is_letter = (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
  return is_letter || (character >= '0' && character <= '9') || character == '_' || character == '$';
}

/// Reads on from the end of a word. It looks only forwards, since behind a word a comment cannot be told from code.
class Lookahead {
 public:
  explicit Lookahead(std::string_view rest) : rest_(rest) { skip_space(); }

  /// Whether one of these characters is next, or may be: behind a comment, an escape or a space that is not ASCII.
  [[nodiscard]] bool may_see(std::string_view characters) const {
    if (rest_.empty()) return false;
    const char next = rest_.front();
    const bool is_unclear = rest_.starts_with("/*") || rest_.starts_with("//") || rest_.starts_with("<!--") ||
                            rest_.starts_with("-->") || next == '\\' || static_cast<unsigned char>(next) > '~';
    return is_unclear || characters.find(next) != std::string_view::npos;
  }

  /// Empty unless a word is next.
  std::string_view take_word() {
    return take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_ascii_name_part) - rest_.begin()));
  }

  bool take_dot() { return rest_.starts_with('.') && !take(1).empty(); }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    skip_space();
    return taken;
  }

  void skip_space() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\v\f"), rest_.size())); }

  std::string_view rest_;
};

bool is_called(Lookahead next) {
  return next.may_see("(");
}

bool starts_async_function(Lookahead next) {
  if (next.may_see("(*[#'\".")) return true;
  const std::string_view word = next.take_word();
  return word == "function" || (!word.empty() && next.may_see("(=."));
}

bool throws_what_may_be_no_error(Lookahead next) {
  return next.take_word() != "new";
}

bool leads_to_then(Lookahead next) {
  return next.may_see("") || (next.take_dot() && (next.may_see("") || next.take_word() == "then"));
}

/// From version 2.54 the engine accepts `using`, but its errors of disposal have neither a message nor a stack.
bool declares_resource(Lookahead next) {
  return next.may_see("") || (!next.take_word().empty() && (next.may_see("=") || next.take_word() == "of"));
}

/// Version 2.54 of the engine all but hangs on brackets that are too deep for it. The translator refuses them at once.
bool may_nest_too_deeply(std::string_view text) {
  constexpr int kMostBrackets = 1000;
  int depth = 0;
  for (const char character : text) {
    if (character == '[' && ++depth > kMostBrackets) return true;
    if (character == ']' && depth > 0) --depth;
  }
  return false;
}

bool has_word(std::string_view text, std::string_view word, bool (*is_followed_so)(Lookahead)) {
  for (std::size_t start = text.find(word); start != std::string_view::npos; start = text.find(word, start + 1)) {
    const std::string_view rest = text.substr(start + word.size());
    if ((start > 0 && is_ascii_name_part(text[start - 1])) || (!rest.empty() && is_ascii_name_part(rest[0]))) continue;
    if (is_followed_so(Lookahead(rest))) return true;
  }
  return false;
}

}  // namespace

bool may_need_rewriting(std::string_view text) {
  return has_word(text, "catch", is_called) || has_word(text, "async", starts_async_function) ||
         has_word(text, "then", is_called) || has_word(text, "import", is_called) ||
         has_word(text, "throw", throws_what_may_be_no_error) || has_word(text, "prototype", leads_to_then) ||
         has_word(text, "using", declares_resource) || may_nest_too_deeply(text);
}

}  // namespace tickloop::modules
