#pragma once

#include <llhttp.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "http/framing.hpp"

namespace tickloop::http {

/// Reads HTTP/1 messages, one event at a time. It stops llhttp at each and never calls out, so its user may do anything
/// between two events, and nothing is passed on before all that led to it has been checked.
class Parser {
 public:
  static constexpr auto kClassName = "Parser";

  /// `relaxed` allows control characters in the values of headers. `insecure` allows all that llhttp can.
  enum class Leniency { strict, relaxed, insecure };

  enum class Event { none, head, body, end, fault };

  struct Step {
    Event event = Event::none;
    /// How many bytes were used up.
    std::size_t consumed = 0;
    /// The part of those that is body.
    std::string_view body;
  };

  Parser(bool reads_requests, std::size_t max_head_size, Leniency leniency);
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  /// Reads up to the next event. One may be due with no more bytes, so call it until it gives none. A fault is final.
  Step next(std::string_view bytes);
  /// The peer has sent its last byte. Gives `end` if that is what ends the message, and a fault if it cuts one short.
  Event finish();
  /// Call it straight after a head, if the message has no body whatever its headers say.
  void skip_body();

  /// After a head: the method, the target or the reason, and each header's name and value. After an end: the trailers.
  /// It is UTF-8 with a character for each byte, and a line feed between items.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const Fault& fault() const { return fault_; }
  [[nodiscard]] bool in_message() const { return in_message_; }

  // These describe the last head.
  [[nodiscard]] int status() const { return state_.status_code; }
  [[nodiscard]] int major_version() const { return state_.http_major; }
  [[nodiscard]] int minor_version() const { return state_.http_minor; }
  [[nodiscard]] bool keeps_alive() const { return llhttp_should_keep_alive(&state_) != 0; }
  [[nodiscard]] bool upgrades() const { return state_.upgrade != 0; }

 private:
  static const llhttp_settings_t& callbacks();
  static Parser& of(llhttp_t* state) { return *static_cast<Parser*>(state->data); }

  bool begin_message(std::string_view& bytes);
  bool read_query_method(std::string_view& bytes);
  void run(std::string_view& bytes);
  void check_framing(std::string_view used, std::string_view& bytes);
  void relax(bool in_value);
  int add_text(std::string_view part);
  int end_item();
  [[nodiscard]] std::string_view open_item() const;
  int end_name();
  int end_value();
  int add_extension(std::size_t size);
  int stop_at(Event event);
  int fail(Fault fault);

  llhttp_t state_{};
  std::size_t max_head_size_;
  Leniency leniency_;
  Framing framing_{Framing::Line::request};
  Step step_;
  Fault fault_;
  std::string text_;
  std::size_t head_size_ = 0;
  std::size_t extensions_size_ = 0;
  /// What is still to come of a method that llhttp 8 does not know.
  std::string_view rest_of_method_;
  bool in_message_ = false;
  bool is_closed_ = false;
  bool has_length_ = false;
  bool has_coding_ = false;
  bool in_coding_ = false;
};

}  // namespace tickloop::http
