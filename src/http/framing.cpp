#include "http/framing.hpp"

#include <algorithm>

namespace tickloop::http {

std::optional<Fault> Framing::check(std::string_view& bytes) {
  while (!bytes.empty()) {
    if (const std::optional<Fault> fault = check(bytes.front())) return fault;
    bytes.remove_prefix(1);
    if (line_is_empty_ || after_carriage_return_ || line_ == Line::chunk_size) continue;
    const auto* const end = std::ranges::find_if(bytes, [](char byte) { return byte == '\r' || byte == '\n'; });
    bytes = {end, bytes.end()};
  }
  return std::nullopt;
}

std::optional<Fault> Framing::check(char byte) {
  if (after_carriage_return_) {
    if (byte != '\n') return lone_carriage_return();
    end_line();
    return std::nullopt;
  }
  if (byte == '\n') return lone_line_feed();
  if (byte == '\r') {
    after_carriage_return_ = true;
    return std::nullopt;
  }
  const bool is_blank = byte == ' ' || byte == '\t';
  if (line_ == Line::field && line_is_empty_ && is_blank) {
    return Fault{"HPE_INVALID_HEADER_TOKEN", "Unexpected whitespace after header value"};
  }
  if (line_ == Line::chunk_end) return Fault{"HPE_STRICT", "Expected LF after chunk data"};
  if (line_ == Line::chunk_size && !in_extension_) {
    if (is_blank) return Fault{"HPE_INVALID_CHUNK_SIZE", "Invalid character in chunk size"};
    in_extension_ = byte == ';';
    is_last_chunk_ &= in_extension_ || byte == '0';
  }
  line_is_empty_ = false;
  return std::nullopt;
}

void Framing::end_line() {
  if (line_ == Line::chunk_size) {
    line_ = is_last_chunk_ ? Line::field : Line::chunk_end;
  } else {
    line_ = line_ == Line::chunk_end ? Line::chunk_size : Line::field;
  }
  *this = Framing(line_);
}

Fault Framing::lone_line_feed() const {
  if (line_ == Line::request) return {"HPE_INVALID_VERSION", "Expected CRLF after version"};
  if (line_ == Line::status) return {"HPE_CR_EXPECTED", "Missing expected CR after response line"};
  if (line_ == Line::chunk_size) return {"HPE_CR_EXPECTED", "Missing expected CR after chunk size"};
  if (line_ == Line::chunk_end) return {"HPE_CR_EXPECTED", "Missing expected CR after chunk data"};
  if (line_is_empty_) return {"HPE_INVALID_HEADER_TOKEN", "Invalid header field char"};
  return {"HPE_CR_EXPECTED", "Missing expected CR after header value"};
}

Fault Framing::lone_carriage_return() const {
  if (line_ == Line::request) return {"HPE_STRICT", "Expected CRLF after version"};
  if (line_ == Line::status) return {"HPE_STRICT", "Expected LF after CR"};
  if (line_ == Line::chunk_size) return {"HPE_STRICT", "Missing expected LF after chunk size"};
  if (line_ == Line::chunk_end) return {"HPE_STRICT", "Expected LF after chunk data"};
  if (line_is_empty_) return {"HPE_STRICT", "Expected LF after headers"};
  return {"HPE_LF_EXPECTED", "Missing expected LF after header value"};
}

}  // namespace tickloop::http
