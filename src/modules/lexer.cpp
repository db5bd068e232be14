#include "modules/lexer.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace tickloop::modules {
namespace {

using TokenKind = Token::Kind;

/// Far below the parser's limit, so that the parser is what refuses a source for its nesting.
constexpr std::size_t kDeepestBrackets = 200;

constexpr auto kWordsBeforeExpressions =
    std::to_array<std::string_view>({"case", "default", "delete", "do", "else", "extends", "in", "instanceof", "new",
                                     "return", "throw", "typeof", "void"});

bool is_decimal_digit(char character) {
  return character >= '0' && character <= '9';
}

bool is_word_byte(char character) {
  const int lower = character | ('a' - 'A');
  return (lower >= 'a' && lower <= 'z') || is_decimal_digit(character) || character == '_' || character == '$';
}

/// The bytes of the character that `text` starts with, if that is not ASCII and may be part of a name. Otherwise 0.
std::size_t bytes_of_wide_letter(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  if (text.empty() || U8_IS_SINGLE(bytes[0])) return 0;
  std::size_t size = 0;
  UChar32 character = 0;
  U8_NEXT(bytes, size, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): in ICU's macro.
  return u_hasBinaryProperty(character, UCHAR_ID_CONTINUE) != 0 ? size : 0;
}

bool ends_line(char character) {
  return character == '\n' || character == '\r';
}

}  // namespace

bool Token::may_end_value() const {
  if (kind == Kind::punctuator) return text == "++" || text == "--";
  return kind != Kind::end && kind != Kind::keyword && kind != Kind::opener && kind != Kind::end_of_head;
}

Lexer::Lexer(std::string_view text) : rest_(text) {
  // These end a line in some places and not in others.
  if (text.find("\u2028") != std::string_view::npos || text.find("\u2029") != std::string_view::npos) give_up();
}

Token Lexer::next() {
  Token token;
  if (!is_in_template_) {
    skip_trivia(token);
    if (!rest_.empty()) read(token);
  } else if (rest_.starts_with("${") && last_.kind == TokenKind::template_text) {
    is_in_template_ = false;
    open(token, Bracket::substitution, 2);
  } else {
    read_template(token, 0);
  }
  if (token.kind == TokenKind::end && !brackets_.empty()) give_up();
  if (has_given_up_) return {};

  const bool continues_head = expects_head_ && token.is("await");
  expects_head_ = token.kind == TokenKind::word &&
                  (continues_head || token.is("if") || token.is("for") || token.is("while") || token.is("with"));
  last_ = token;
  return token;
}

void Lexer::take(Token& token, TokenKind kind, std::size_t size) {
  token.kind = kind;
  token.text = rest_.substr(0, size);
  rest_.remove_prefix(size);
}

void Lexer::give_up() {
  has_given_up_ = true;
  is_in_template_ = false;
  rest_ = {};
}

void Lexer::skip_trivia(Token& token) {
  token.may_start_line = last_.kind == TokenKind::end;
  while (true) {
    const char next = peek();
    std::size_t size = 1;
    if (next == '/' && peek(1) == '/') {
      size = static_cast<std::size_t>(std::ranges::find_if(rest_, ends_line) - rest_.begin());
    } else if (next == '/' && peek(1) == '*') {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) return give_up();
      size = end + 2;
    } else if (next != ' ' && next != '\t' && !ends_line(next)) {
      return;
    }
    token.follows_comment |= next == '/';
    token.may_start_line |= next == '/' || ends_line(next);
    rest_.remove_prefix(size);
  }
}

void Lexer::read(Token& token) {
  const char first = peek();
  if (is_decimal_digit(first) || (first == '.' && is_decimal_digit(peek(1)))) return read_number(token);
  if (is_word_byte(first) || first == '#' || bytes_of_wide_letter(rest_) > 0) return read_word(token);
  switch (first) {
    case '"':
    case '\'':
      return read_string(token);
    case '`':
      return read_template(token, 1);
    case '/':
      return read_slash(token);
    case '(':
      return open(token, expects_head_ ? Bracket::head : Bracket::round);
    case '[':
      return open(token, Bracket::square);
    case '{':
      return open(token, Bracket::curly);
    case ')':
      return close(token, Bracket::round, Bracket::head);
    case ']':
      return close(token, Bracket::square, Bracket::square);
    case '}':
      return close(token, Bracket::curly, Bracket::substitution);
    default:
      return read_punctuator(token);
  }
}

void Lexer::read_word(Token& token) {
  const bool is_private = peek() == '#';
  std::size_t size = is_private ? 1 : 0;
  for (std::size_t step = 1; step > 0; size += step) {
    step = is_word_byte(peek(size)) ? 1 : bytes_of_wide_letter(rest_.substr(size));
  }
  const bool is_property = is_private || last_.is('.') || last_.is("?.");
  take(token, is_property ? TokenKind::property : TokenKind::word, size);
  if (!is_property && std::ranges::find(kWordsBeforeExpressions, token.text) != kWordsBeforeExpressions.end()) {
    token.kind = TokenKind::keyword;
  }
}

/// The sign of an exponent becomes a token of its own, which does no harm.
void Lexer::read_number(Token& token) {
  std::size_t size = 0;
  while (is_decimal_digit(peek(size)) || peek(size) == '_')
    ++size;
  if (peek(size) == '.') ++size;
  while (is_word_byte(peek(size)))
    ++size;
  take(token, TokenKind::literal, size);
}

void Lexer::read_string(Token& token) {
  for (std::size_t index = 1; index < rest_.size(); ++index) {
    if (rest_[index] == rest_.front()) return take(token, TokenKind::literal, index + 1);
    if (rest_[index] == '\\') ++index;
  }
  give_up();
}

void Lexer::read_template(Token& token, std::size_t start) {
  for (std::size_t index = start; index < rest_.size(); ++index) {
    const char character = rest_[index];
    is_in_template_ = character == '$' && peek(index + 1) == '{';
    if (is_in_template_) return take(token, TokenKind::template_text, index);
    if (character == '`') return take(token, TokenKind::template_text, index + 1);
    if (character == '\\') ++index;
  }
  give_up();
}

void Lexer::read_slash(Token& token) {
  if (last_.may_end_value()) {
    const bool is_unclear = token.may_start_line || last_.is('}') || last_.kind == TokenKind::punctuator ||
                            last_.is("await") || last_.is("yield") || last_.is("of");
    return is_unclear ? give_up() : take(token, TokenKind::punctuator, 1);
  }
  bool is_in_class = false;
  for (std::size_t index = 1; index < rest_.size() && !ends_line(rest_[index]); ++index) {
    const char character = rest_[index];
    if (character == '\\') ++index;
    if (character == '[' || character == ']') is_in_class = character == '[';
    if (character != '/' || is_in_class) continue;
    while (is_word_byte(peek(index + 1)))
      ++index;
    return take(token, TokenKind::literal, index + 1);
  }
  give_up();
}

void Lexer::read_punctuator(Token& token) {
  constexpr std::string_view kSigns = ",;.=:+-*<>?&|!%^~";
  const char first = peek();
  const char second = peek(1);
  const bool may_be_html_comment = rest_.starts_with("<!--") || (token.may_start_line && rest_.starts_with("-->"));
  if (may_be_html_comment || kSigns.find(first) == std::string_view::npos) return give_up();
  if (rest_.starts_with("...")) return take(token, TokenKind::punctuator, 3);
  const bool is_pair = (first == '=' && second == '>') || ((first == '+' || first == '-') && second == first) ||
                       (first == '?' && second == '.' && !is_decimal_digit(peek(2)));
  take(token, TokenKind::punctuator, is_pair ? 2 : 1);
}

void Lexer::open(Token& token, Bracket bracket, std::size_t size) {
  if (brackets_.size() == kDeepestBrackets) return give_up();
  brackets_.push_back(bracket);
  take(token, TokenKind::opener, size);
}

void Lexer::close(Token& token, Bracket bracket, Bracket other) {
  if (brackets_.empty() || (brackets_.back() != bracket && brackets_.back() != other)) return give_up();
  is_in_template_ = brackets_.back() == Bracket::substitution;
  take(token, brackets_.back() == Bracket::head ? TokenKind::end_of_head : TokenKind::closer, 1);
  brackets_.pop_back();
}

}  // namespace tickloop::modules
