#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickloop::schedules {

/// A few offsets inside `bytes` at which a split is likely to upset a reader, the likeliest first: inside characters,
/// lines, line ends and length prefixes, and between lines. In an HTTP message the body comes first.
std::vector<std::uint32_t> likely_cuts(std::string_view bytes);

/// Whether the byte goes on with a character of UTF-8 that an earlier one began.
constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

}  // namespace tickloop::schedules
