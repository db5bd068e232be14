#include "schedules/cuts.hpp"

#include <algorithm>

namespace tickloop::schedules {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Zero unless the bytes begin with the head of an HTTP message.
std::size_t start_of_body(std::string_view bytes) {
  constexpr std::string_view kEndOfHead = "\r\n\r\n";
  const std::size_t end = bytes.find(kEndOfHead);
  const bool is_http = end != kNowhere && bytes.substr(0, bytes.find('\r')).find("HTTP/1.") != kNowhere;
  return is_http ? end + kEndOfHead.size() : 0;
}

}  // namespace

std::vector<std::uint32_t> likely_cuts(std::string_view bytes) {
  std::vector<std::uint32_t> cuts;
  const auto add = [&](std::size_t offset) {
    if (offset == 0 || offset >= bytes.size() || std::ranges::count(cuts, offset) > 0) return;
    cuts.push_back(static_cast<std::uint32_t>(offset));
  };
  const std::size_t start = start_of_body(bytes);
  const std::string_view body = bytes.substr(start);
  const auto add_in_body = [&](std::size_t offset, std::size_t further = 0) {
    if (offset != kNowhere) add(start + offset + further);
  };

  const std::size_t line_end = body.find('\n');
  add_in_body(static_cast<std::size_t>(std::ranges::find_if(body, continues_character) - body.begin()));
  add_in_body(std::min(line_end, body.size()) / 2);
  add_in_body(1);
  add_in_body(body.find("\r\n"), 1);
  add(bytes.size() - 1);
  add_in_body(line_end, 1);
  if (line_end != kNowhere) add_in_body((line_end + 1 + body.size()) / 2);
  add_in_body(body.find("\n\n"), 1);
  add(start);
  if (start > 0) {
    add(start / 2);
    add(start - 2);
  }
  for (const std::size_t prefix : {4, 2, 3, 5}) {
    add_in_body(prefix);
  }
  return cuts;
}

}  // namespace tickloop::schedules
