// The HTTP/1 parser. js/node/http/parser.ts drives it.

#include "bindings/services.hpp"
#include "boundary/class.hpp"
#include "http/parser.hpp"

namespace tickloop::bindings {
namespace {

using http::Parser;

/// The places in the array that next() fills, which spares making an object for each event.
enum class ParserResult {
  event,
  position,
  in_message,
  body_start,
  body_end,
  status,
  major,
  minor,
  keep_alive,
  upgrade
};

/// Reads `bytes` from `start` up to the next event, and gives the text of a head or of trailers.
std::optional<std::string_view> parse_next(Parser& parser, std::span<const std::byte> bytes, std::size_t start,
                                           std::span<double> results) {
  if (start > bytes.size() || results.size() <= static_cast<std::size_t>(ParserResult::upgrade)) {
    throw std::out_of_range("the parser's bytes or results are too short");
  }
  const auto put = [&](ParserResult place, auto value) {
    results[static_cast<std::size_t>(place)] = static_cast<double>(value);
  };
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const Parser::Step step = parser.next(all.substr(start));
  put(ParserResult::event, static_cast<int>(step.event));
  put(ParserResult::position, start + step.consumed);
  put(ParserResult::in_message, parser.in_message());
  if (step.event == Parser::Event::body) {
    put(ParserResult::body_start, step.body.begin() - all.begin());
    put(ParserResult::body_end, step.body.end() - all.begin());
  } else if (step.event == Parser::Event::head) {
    put(ParserResult::status, parser.status());
    put(ParserResult::major, parser.major_version());
    put(ParserResult::minor, parser.minor_version());
    put(ParserResult::keep_alive, parser.keeps_alive());
    put(ParserResult::upgrade, parser.upgrades());
  }
  const bool has_text = step.event == Parser::Event::head || step.event == Parser::Event::end;
  return has_text && !parser.text().empty() ? std::optional(parser.text()) : std::nullopt;
}

}  // namespace

void define_http_parser(Binding& binding, const Services& /*services*/) {
  binding.enumeration<Parser::Event>("Event");
  binding.enumeration<ParserResult>("Result");
  boundary::Class<Parser>(binding,
                          [](bool reads_requests, std::size_t max_head_size, Parser::Leniency leniency) {
                            return std::make_shared<Parser>(reads_requests, max_head_size, leniency);
                          })
      .method("next", [](Parser& parser, std::span<const std::byte> bytes, std::size_t start,
                         std::span<double> results) { return parse_next(parser, bytes, start, results); })
      .method("skipBody", [](Parser& parser) { parser.skip_body(); })
      .method("finish", [](Parser& parser) { return static_cast<int>(parser.finish()); })
      .method("fault", [](Parser& parser) { return std::tuple(parser.fault().code, parser.fault().reason); });
}

}  // namespace tickloop::bindings
