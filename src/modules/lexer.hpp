#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickloop::modules {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    word,
    /// A word after a dot, or a private name.
    property,
    /// A word after which an expression may start, such as `return`.
    keyword,
    /// A number, a string or a regular expression.
    literal,
    /// A template's text, with its backticks but without its `${` and `}`.
    template_text,
    opener,
    closer,
    /// The `)` of `if (...)` and its kin, after which a statement starts.
    end_of_head,
    /// `?.`, `...`, `=>`, `++`, `--`, or one character of any other.
    punctuator,
  };

  Kind kind = Kind::end;
  std::string_view text;
  bool follows_comment = false;
  /// After a line break, or a comment that may hold one.
  bool may_start_line = false;

  [[nodiscard]] bool is(std::string_view spelling) const { return kind != Kind::property && text == spelling; }
  [[nodiscard]] bool is(char punctuator) const { return text.size() == 1 && text.front() == punctuator && is_sign(); }
  /// Whether an expression may end with it.
  [[nodiscard]] bool may_end_value() const;

 private:
  [[nodiscard]] bool is_sign() const { return kind >= Kind::opener; }
};

/// Splits JavaScript into tokens, for as long as that can be done with certainty and without a grammar.
class Lexer {
 public:
  /// `text` must be UTF-8.
  explicit Lexer(std::string_view text);

  /// After the last token, and wherever it gives up, this is `end`.
  Token next();
  /// Whether it has met something malformed or rare, or a slash that only a parser could tell from a division.
  [[nodiscard]] bool has_given_up() const { return has_given_up_; }

 private:
  enum class Bracket : std::uint8_t { round, head, square, curly, substitution };

  [[nodiscard]] char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
  void take(Token& token, Token::Kind kind, std::size_t size);
  void give_up();
  void skip_trivia(Token& token);
  void read(Token& token);
  void read_word(Token& token);
  void read_number(Token& token);
  void read_string(Token& token);
  void read_template(Token& token, std::size_t start);
  void read_slash(Token& token);
  void read_punctuator(Token& token);
  void open(Token& token, Bracket bracket, std::size_t size = 1);
  void close(Token& token, Bracket bracket, Bracket other);

  std::string_view rest_;
  Token last_;
  /// Whether a `(` now would open the head of a statement.
  bool expects_head_ = false;
  bool is_in_template_ = false;
  bool has_given_up_ = false;
  std::vector<Bracket> brackets_;
};

}  // namespace tickloop::modules
