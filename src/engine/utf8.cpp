#include "engine/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace tickloop::engine {
namespace {

/// The compiler gives each operator on these one instruction. A comparison gives -1 where it holds, and 0 elsewhere.
using Block = std::uint8_t __attribute__((vector_size(16)));
using Mask = std::int8_t __attribute__((vector_size(16)));

/// Whether a byte may stand where it does depends only on this many before it.
constexpr std::size_t kLookBehind = 3;
constexpr std::uint64_t kLowBits = 0x0101'0101'0101'0101;
constexpr std::uint64_t kHighBits = kLowBits << 7U;

Block block_at(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

bool holds_anywhere(Mask mask) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(mask);
  return (halves[0] | halves[1]) != 0;
}

/// Table 3-7 of the Unicode standard, as conditions on each byte and those before it.
[[gnu::always_inline]] inline Mask is_ill_formed(const char* bytes) {
  const Block byte = block_at(bytes);
  const Block previous = block_at(bytes - 1);
  const Mask must_continue = (previous >= 0xC0) | (block_at(bytes - 2) >= 0xE0) | (block_at(bytes - 3) >= 0xF0);
  const Mask is_overlong =
      ((byte & 0xFE) == 0xC0) | ((previous == 0xE0) & (byte < 0xA0)) | ((previous == 0xF0) & (byte < 0x90));
  const Mask is_surrogate = (previous == 0xED) & (byte >= 0xA0);
  const Mask is_too_high = (byte >= 0xF5) | ((previous == 0xF4) & (byte >= 0x90));
  return (must_continue ^ ((byte & 0xC0) == 0x80)) | is_overlong | is_surrogate | is_too_high;
}

/// Moves the ASCII that `source` starts with to `target`, which must have room for all of `source`.
[[gnu::always_inline]] inline void move_ascii(std::string_view& source, char*& target) {
  static_assert(std::endian::native == std::endian::little);
  for (std::uint64_t word = 0; source.size() >= sizeof word;) {
    std::memcpy(&word, source.data(), sizeof word);
    std::memcpy(target, &word, sizeof word);
    const std::uint64_t high_bits = word & kHighBits;
    const std::size_t count = high_bits == 0 ? sizeof word : std::countr_zero(high_bits) / 8U;
    source.remove_prefix(count);
    target += count;
    if (high_bits != 0) return;
  }
  for (; !source.empty() && static_cast<unsigned char>(source.front()) < 0x80; source.remove_prefix(1)) {
    *target++ = source.front();
  }
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  // The first block and the last are copied, so that they have zeros before and after them.
  const auto is_ill_formed_at_edge = [bytes](std::size_t start) {
    std::array<char, kLookBehind + sizeof(Block)> padded{};
    const std::size_t behind = std::min(start, kLookBehind);
    bytes.copy(&padded.at(kLookBehind - behind), behind + sizeof(Block), start - behind);
    return is_ill_formed(&padded[kLookBehind]);
  };
  Mask faults = is_ill_formed_at_edge(0);
  std::size_t start = sizeof(Block);
  for (; start + sizeof(Block) <= bytes.size(); start += sizeof(Block)) {
    faults |= is_ill_formed(&bytes[start]);
  }
  if (start <= bytes.size()) faults |= is_ill_formed_at_edge(start);
  return !holds_anywhere(faults);
}

bool is_ascii(std::string_view bytes) {
  for (; bytes.size() >= sizeof(Block); bytes.remove_prefix(sizeof(Block))) {
    if (holds_anywhere(block_at(bytes.data()) >= 0x80)) return false;
  }
  return std::ranges::all_of(bytes, [](unsigned char code) { return code < 0x80; });
}

std::size_t utf8_length_of_latin1(std::string_view latin1) {
  std::size_t length = latin1.size();
  for (std::uint64_t word = 0; latin1.size() >= sizeof word; latin1.remove_prefix(sizeof word)) {
    std::memcpy(&word, latin1.data(), sizeof word);
    length += (word >> 7U & kLowBits) * kLowBits >> 56U;  // The product's top byte is the sum of the eight high bits.
  }
  return length +
         static_cast<std::size_t>(std::ranges::count_if(latin1, [](unsigned char code) { return code >> 7U; }));
}

void encode_latin1(std::string_view latin1, std::span<char> target) {
  for (char* next = target.data();; latin1.remove_prefix(1)) {
    move_ascii(latin1, next);
    if (latin1.empty()) return;
    const unsigned char code = latin1.front();
    *next++ = static_cast<char>(0xC0U | code >> 6U);
    *next++ = static_cast<char>(code & 0xBFU);
  }
}

std::optional<std::string> decode_to_latin1(std::string_view bytes) {
  std::string latin1(bytes.size(), '\0');
  char* next = latin1.data();
  for (move_ascii(bytes, next); !bytes.empty(); move_ascii(bytes, next)) {
    const unsigned char lead = bytes.front();
    if ((lead != 0xC2 && lead != 0xC3) || bytes.size() < 2 || (bytes[1] & 0xC0) != 0x80) return std::nullopt;
    *next++ = static_cast<char>(lead << 6U | (bytes[1] & 0x3F));
    bytes.remove_prefix(2);
  }
  latin1.resize(static_cast<std::size_t>(next - latin1.data()));
  return latin1;
}

}  // namespace tickloop::engine
