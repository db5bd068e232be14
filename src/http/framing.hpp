#pragma once

#include <optional>
#include <string_view>

namespace tickloop::http {

/// Why a message was refused, in the words of Node's llhttp.
struct Fault {
  std::string_view code;
  std::string_view reason;
};

/// Checks the lines around a message's body. llhttp 8 lets a lone CR or LF end some of them, and lets a header go on in
/// the next line. Two readers may frame such a message differently, so it is refused whichever llhttp is linked.
class Framing {
 public:
  /// What the line that comes next is. It only chooses a fault's words.
  enum class Line { request, status, field, chunk_size, chunk_end };

  explicit Framing(Line first) : line_(first) {}

  /// Takes the next bytes that are not body. At a fault, `bytes` is left starting at the byte to blame.
  std::optional<Fault> check(std::string_view& bytes);
  void expect(Line line) { line_ = line; }

 private:
  std::optional<Fault> check(char byte);
  [[nodiscard]] Fault lone_line_feed() const;
  [[nodiscard]] Fault lone_carriage_return() const;
  void end_line();

  Line line_;
  bool after_carriage_return_ = false;
  bool line_is_empty_ = true;
  bool is_last_chunk_ = true;
  bool in_extension_ = false;
};

}  // namespace tickloop::http
