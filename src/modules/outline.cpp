#include "modules/outline.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_set>
#include <utility>

#include "modules/lexer.hpp"

namespace tickloop::modules {
namespace {

using ImportNames = std::unordered_set<std::string_view>;

/// js/transform rewrites what has one of these, or the function that a module becomes would give it another meaning.
constexpr auto kWordsToParse =
    std::to_array<std::string_view>({"arguments", "async", "await", "eval", "export", "import", "using", "yield"});

/// A shorter stretch is parsed as quickly as it is stepped over.
constexpr std::int32_t kShortestStretch = 4;

/// Every name that an import declaration binds, and perhaps a few more.
ImportNames find_import_names(std::string_view text) {
  ImportNames names;
  const std::size_t last_import = text.rfind("import");
  if (last_import == std::string_view::npos) return names;
  Lexer lexer(text);
  bool is_in_declaration = false;
  bool is_in_braces = false;
  for (Token token = lexer.next(); token.kind != Token::Kind::end;) {
    const Token next = lexer.next();
    if (!is_in_declaration) {
      if (token.text.data() > text.data() + last_import) break;
      is_in_declaration = token.is("import") && !next.is('(') && !next.is('.') && !next.is(':');
      is_in_braces = false;
    } else if (token.kind == Token::Kind::literal) {
      is_in_declaration = is_in_braces;
    } else if (token.kind == Token::Kind::word) {
      if (!next.is("as") && next.kind != Token::Kind::literal) names.insert(token.text);
    } else if (token.is('{') || token.is('}')) {
      is_in_braces = token.is('{');
    }
    token = next;
  }
  return names;
}

/// Turns offsets in bytes, which must not go down, into offsets in UTF-16 code units.
class UnitCounter {
 public:
  explicit UnitCounter(std::string_view text) : counted_(text.begin()) {}

  std::int32_t at(std::string_view::iterator place) {
    for (; counted_ < place; ++counted_) {
      if (!U8_IS_TRAIL(*counted_)) units_ += static_cast<unsigned char>(*counted_) >= 0xF0 ? 2 : 1;
    }
    return units_;
  }

 private:
  std::string_view::iterator counted_;
  std::int32_t units_ = 0;
};

class Outliner {
 public:
  explicit Outliner(std::string_view text) : names_(find_import_names(text)), lexer_(text), units_(text) {}

  Outline run() {
    for (next_ = lexer_.next(); next_.kind != Token::Kind::end;) {
      before_ = std::exchange(token_, std::exchange(next_, lexer_.next()));
      visit();
    }
    return lexer_.has_given_up() ? Outline() : finish();
  }

 private:
  using Role = Outline::Role;

  /// A use, or with no role something that only the parser can deal with.
  struct Mark {
    std::int32_t start;
    std::int32_t end;
    std::optional<Role> role;
  };

  struct Group {
    char opener;
    /// Its place in `stretches_`, which until finish() count marks and not uses.
    std::size_t stretch;
    std::size_t first_tentative;
    /// The mark of the name before it, if that is taken for a callee.
    std::optional<std::size_t> callee;
    bool holds_arguments = false;
    /// It is the head of a `for`, whose commas may part declarations.
    bool is_loop_head = false;
    bool is_catch_head = false;
    /// Whether a `catch` uses its error is read from all of its block.
    bool is_in_catch = false;
    bool has_case = false;
  };

  void visit() {
    switch (token_.kind) {
      case Token::Kind::word:
      case Token::Kind::keyword:
        return visit_word();
      case Token::Kind::opener:
        return open();
      case Token::Kind::closer:
      case Token::Kind::end_of_head:
        return close();
      default:
        // A comment before a label's colon needs a repair.
        if (token_.text == "then" || (token_.follows_comment && token_.is(':'))) mark(std::nullopt);
    }
  }

  void mark(std::optional<Role> role) {
    const std::int32_t start = units_.at(token_.text.begin());
    marks_.push_back({start, units_.at(token_.text.end()), role});
  }

  void visit_word() {
    if (groups_.empty()) return;
    groups_.back().has_case |= token_.is("case");
    const bool needs_parser = std::ranges::find(kWordsToParse, token_.text) != kWordsToParse.end() ||
                              (token_.is("throw") && !next_.is("new")) || (token_.is("new") && next_.is('.')) ||
                              (token_.is("catch") && next_.is('('));
    if (needs_parser) {
      mark(std::nullopt);
    } else if (names_.contains(token_.text) && !is_key_or_label()) {
      mark(role_of_name());
    }
  }

  [[nodiscard]] bool is_key_or_label() const {
    const Group& group = groups_.back();
    return group.opener == '{' && next_.is(':') && (before_.is('{') || (before_.is(',') && !group.has_case));
  }

  /// Nothing unless the tokens around it prove it a variable that is read, or will once its brackets have closed.
  std::optional<Role> role_of_name() {
    if (next_.is('.')) return Role::value;
    const bool is_tag = next_.kind == Token::Kind::template_text;
    if (next_.is('(') || is_tag) return role_of_callee(is_tag);
    // In `name?.()` and `(name)()` it is a callee.
    if (next_.is("?.") || next_.is("=>")) return std::nullopt;
    const Group& group = groups_.back();
    if (before_.is('(') && next_.is(')') && !group.holds_arguments) return std::nullopt;

    const bool may_be_in_pattern = before_.is('(') || before_.is('[') || before_.is("...") ||
                                   (before_.is(',') && group.opener != '{') || (before_.is(':') && !next_.is(':'));
    if (may_be_in_pattern) tentative_.push_back(marks_.size());
    return may_be_in_pattern || demands_expression() ? std::optional(Role::value) : std::nullopt;
  }

  [[nodiscard]] std::optional<Role> role_of_callee(bool is_tag) const {
    // A declaration or a `break` may end with the name.
    if (next_.may_start_line || before_.is("++") || before_.is("--")) return std::nullopt;
    if (token_.is("of") && groups_.back().is_loop_head) return std::nullopt;
    if (before_.is("new")) return is_tag ? std::nullopt : std::optional(Role::value);
    return groups_.back().opener == '{' && before_.may_end_value() ? Role::callee_after_statement : Role::callee;
  }

  /// Whether only an expression can follow the token before.
  [[nodiscard]] bool demands_expression() const {
    // A keyword at the end of a line may be the name of a field.
    if (before_.kind == Token::Kind::keyword) return !token_.may_start_line && !before_.is("else") && !before_.is("do");
    if (before_.kind != Token::Kind::punctuator) return before_.is("${");
    return !before_.may_end_value() && !before_.is(',') && !before_.is(';') && !before_.is(':');
  }

  void open() {
    Group group{token_.text.front(), stretches_.size(), tentative_.size()};
    const std::int32_t opener = units_.at(token_.text.begin());
    if (token_.is('(')) {
      const bool follows_mark = !groups_.empty() && before_.kind == Token::Kind::word && names_.contains(before_.text);
      if (follows_mark) group.callee = marks_.size() - 1;
      const bool follows_callee = before_.may_end_value() && before_.kind != Token::Kind::punctuator;
      group.holds_arguments = follows_callee && !token_.may_start_line && !before_.is('}') && !before_.is("of");
      group.is_loop_head = before_.is("for") || before_.is("await");
      group.is_catch_head = before_.is("catch");
    }
    group.is_in_catch = (!groups_.empty() && groups_.back().is_in_catch) || std::exchange(expects_catch_block_, false);
    groups_.push_back(group);
    stretches_.push_back({opener, opener, static_cast<std::int32_t>(marks_.size()), 0});
  }

  void close() {
    const Group group = groups_.back();
    groups_.pop_back();
    expects_catch_block_ = group.is_catch_head && next_.is('{');
    const std::int32_t closer = units_.at(token_.text.begin());
    Outline::Stretch& stretch = stretches_[group.stretch];
    stretch.end_of_uses = static_cast<std::int32_t>(marks_.size());
    if (!group.is_in_catch) stretch.closer = closer;
    if (is_too_short(stretch) && group.stretch == stretches_.size() - 1) stretches_.pop_back();

    const bool is_round = group.opener == '(';
    const bool may_declare = is_round ? group.is_loop_head || next_.is('{') || next_.is("=>")
                                      : next_.is('=') || next_.is("of") || next_.is("in");
    // It is the name of a method or a function.
    if (group.callee && next_.is('{')) marks_[*group.callee].role.reset();
    // A pattern may lie within a larger one.
    if (!is_round && !may_declare) return;
    for (; tentative_.size() > group.first_tentative; tentative_.pop_back()) {
      if (may_declare) marks_[tentative_.back()].role.reset();
    }
  }

  static bool is_too_short(const Outline::Stretch& stretch) {
    return stretch.closer - stretch.opener < kShortestStretch;
  }

  Outline finish() {
    Outline outline;
    std::vector<std::int32_t> uses_before{0};
    for (const auto& [start, end, role] : marks_) {
      if (role) outline.uses.push_back({start, end, *role});
      uses_before.push_back(static_cast<std::int32_t>(outline.uses.size()));
    }
    for (Outline::Stretch& stretch : stretches_) {
      const std::int32_t marks = stretch.end_of_uses - stretch.first_use;
      stretch.first_use = uses_before[static_cast<std::size_t>(stretch.first_use)];
      stretch.end_of_uses = uses_before[static_cast<std::size_t>(stretch.end_of_uses)];
      if (stretch.end_of_uses - stretch.first_use < marks) stretch.closer = stretch.opener;
    }
    std::erase_if(stretches_, is_too_short);
    outline.stretches = std::move(stretches_);
    return outline;
  }

  ImportNames names_;
  Lexer lexer_;
  UnitCounter units_;
  Token before_;
  Token token_;
  Token next_;
  std::vector<Group> groups_;
  std::vector<Mark> marks_;
  /// The marks that are uses unless the brackets around them turn out to hold a pattern or parameters.
  std::vector<std::size_t> tentative_;
  std::vector<Outline::Stretch> stretches_;
  bool expects_catch_block_ = false;
};

}  // namespace

Outline outline_of(std::string_view text) {
  return Outliner(text).run();
}

}  // namespace tickloop::modules
