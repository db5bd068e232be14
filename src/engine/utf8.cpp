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
using Halves = std::uint64_t __attribute__((vector_size(16)));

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
  const auto halves = std::bit_cast<Halves>(mask);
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

/// For each set of eight flags, the positions of those that are set, one to a byte.
constexpr auto kPositions = [] {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint64_t, 256> table{};
  for (unsigned flags = 1; flags < table.size(); ++flags) {
    table.at(flags) = table.at(flags & (flags - 1)) << 8U | static_cast<unsigned>(std::countr_zero(flags));
  }
  return table;
}();

Block rearranged(Block block, Block positions) {
#if __has_builtin(__builtin_shuffle)
  return __builtin_shuffle(block, positions);
#else
  Block result{};
  for (unsigned index = 0; index < sizeof block; ++index) {
    result[index] = block[positions[index]];
  }
  return result;
#endif
}

/// Appends the bytes for which `wanted` holds, with no branch. There must be room for the whole block.
void append_wanted(Block block, Mask wanted, char*& target) {
  constexpr std::uint64_t kGathersHighBits = 0x0002'0408'1020'4081;
  const Halves high_bits = std::bit_cast<Halves>(wanted) & kHighBits;
  const std::uint64_t first = high_bits[0] * kGathersHighBits >> 56U;
  const std::uint64_t second = high_bits[1] * kGathersHighBits >> 56U;
  const Halves positions{kPositions[first], kPositions[second] + 8 * kLowBits};
  const auto packed = std::bit_cast<std::array<std::uint64_t, 2>>(rearranged(block, std::bit_cast<Block>(positions)));
  std::memcpy(target, &packed[0], sizeof packed[0]);
  target += std::popcount(first);
  std::memcpy(target, &packed[1], sizeof packed[1]);
  target += std::popcount(second);
}

/// Appends eight characters, each of which is given twice over.
void append_encoded(Block doubled, char*& target) {
  constexpr Mask kIsLead{-1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0};
  const Block lead = doubled >= 0xC0 ? Block{} + 0xC3 : Block{} + 0xC2;
  const Mask takes_two = doubled >= 0x80;
  append_wanted(takes_two ? (kIsLead ? lead : doubled & 0xBF) : doubled, takes_two | kIsLead, target);
}

#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(auto work) {
  return work();
}
#endif

/// The first processors of x86-64, which the build is for, have no instruction that rearranges bytes.
auto with_best_instructions(auto work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return with_avx2(work);
#endif
  return work();
}

/// Visits the bytes a block at a time, as if zeros stood before them and at least one after. Gives how many came after.
std::size_t for_each_block(std::string_view bytes, auto visit) {
  const auto visit_copy = [&](std::size_t start) {
    std::array<char, kLookBehind + sizeof(Block)> padded{};
    const std::size_t behind = std::min(start, kLookBehind);
    bytes.copy(&padded.at(kLookBehind - behind), behind + sizeof(Block), start - behind);
    visit(&padded[kLookBehind]);
  };
  visit_copy(0);
  std::size_t start = sizeof(Block);
  for (; start + sizeof(Block) <= bytes.size(); start += sizeof(Block)) {
    visit(&bytes[start]);
  }
  if (start <= bytes.size()) visit_copy(start);
  return sizeof(Block) - bytes.size() % sizeof(Block);
}

bool all_are_below(std::string_view bytes, std::uint8_t limit) {
  for (; bytes.size() >= 2 * sizeof(Block); bytes.remove_prefix(2 * sizeof(Block))) {
    if (holds_anywhere((block_at(&bytes[0]) >= limit) | (block_at(&bytes[sizeof(Block)]) >= limit))) return false;
  }
  return std::ranges::all_of(bytes, [limit](unsigned char code) { return code < limit; });
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  return with_best_instructions([bytes] {
    Mask faults{};
    for_each_block(bytes, [&](const char* start) { faults |= is_ill_formed(start); });
    return !holds_anywhere(faults);
  });
}

bool is_ascii(std::string_view bytes) {
  return all_are_below(bytes, 0x80);
}

std::size_t utf8_length_of_latin1(std::string_view latin1) {
  constexpr std::size_t kBlocksInRound = 16;
  std::size_t length = latin1.size();
  while (latin1.size() >= kBlocksInRound * sizeof(Block)) {
    Halves counts{};
    for (std::size_t block = 0; block < kBlocksInRound; ++block, latin1.remove_prefix(sizeof(Block))) {
      counts += std::bit_cast<Halves>(block_at(&latin1[0])) >> 7U & kLowBits;
    }
    // A product's top byte is the sum of the eight counts.
    length += (counts[0] * kLowBits >> 56U) + (counts[1] * kLowBits >> 56U);
  }
  return length +
         static_cast<std::size_t>(std::ranges::count_if(latin1, [](unsigned char code) { return code >> 7U; }));
}

void encode_latin1(std::string_view latin1, std::span<char> target) {
  with_best_instructions([=] {
    char* next = target.data();
    std::size_t done = 0;
    for (; done + sizeof(Block) <= latin1.size(); done += sizeof(Block) / 2) {
      append_encoded(rearranged(block_at(&latin1[done]), Block{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7}), next);
    }
    for (const unsigned char code : latin1.substr(done)) {
      if (code >= 0x80) *next++ = static_cast<char>(0xC0U | code >> 6U);
      *next++ = static_cast<char>(code >= 0x80 ? code & 0xBFU : code);
    }
  });
}

std::optional<std::string> decode_to_latin1(std::string_view bytes) {
  if (!all_are_below(bytes, 0xC4)) return std::nullopt;
  return with_best_instructions([bytes]() -> std::optional<std::string> {
    std::string latin1(bytes.size() + sizeof(Block), '\0');
    char* next = latin1.data();
    Mask faults{};
    const std::size_t padding = for_each_block(bytes, [&](const char* start) {
      const Block byte = block_at(start);
      const Block previous = block_at(start - 1);
      faults |= ((previous >= 0xC0) ^ ((byte & 0xC0) == 0x80)) | ((byte & 0xFE) == 0xC0);
      // A character is its last byte, plus 0x40 if 0xC3 came before.
      append_wanted(previous == 0xC3 ? byte + 0x40 : byte, byte < 0xC0, next);
    });
    if (holds_anywhere(faults)) return std::nullopt;
    latin1.resize(static_cast<std::size_t>(next - latin1.data()) - padding);
    return latin1;
  });
}

}  // namespace tickloop::engine
