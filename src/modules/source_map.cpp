#include "modules/source_map.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace tickloop::modules {
namespace {

/// Beyond any place in a source of the largest size, and small enough that two such numbers add up safely.
constexpr int kLargestCoordinate = 1 << 29;

/// Takes one base-64 variable-length number from the front of `text`.
std::optional<int> take_number(std::string_view& text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::size_t kContinues = 32;
  std::size_t bits = 0;
  for (unsigned shift = 0; shift < 30 && !text.empty(); shift += 5) {
    const std::size_t digit = kDigits.find(text.front());
    if (digit == std::string_view::npos) break;
    text.remove_prefix(1);
    bits |= (digit % kContinues) << shift;
    if (digit < kContinues) return static_cast<int>(bits / 2) * (bits % 2 == 0 ? 1 : -1);
  }
  return std::nullopt;
}

bool advance(int& coordinate, std::string_view& fields) {
  const std::optional<int> step = take_number(fields);
  coordinate += step.value_or(0);
  return step && coordinate >= 1 && coordinate <= kLargestCoordinate;
}

}  // namespace

SourceMap::SourceMap(std::string_view mappings) {
  Segment segment;
  while (!mappings.empty()) {
    std::string_view fields = mappings.substr(0, mappings.find_first_of(",;"));
    mappings.remove_prefix(fields.size());
    if (!fields.empty() && !advance(segment.generated.column, fields)) break;
    if (!fields.empty()) {
      const bool names_a_source = take_number(fields).has_value();
      if (!names_a_source || !advance(segment.original.line, fields) || !advance(segment.original.column, fields))
        break;
      segments_.push_back(segment);
    }
    if (mappings.starts_with(';')) segment.generated = {segment.generated.line + 1, 1};
    if (!mappings.empty()) mappings.remove_prefix(1);
  }
  std::ranges::sort(segments_);
}

Position SourceMap::original(Position generated) const {
  const auto next = std::ranges::upper_bound(segments_, generated, {}, &Segment::generated);
  const Segment segment = next == segments_.begin() ? Segment{} : *std::prev(next);
  const int lines_below = generated.line - segment.generated.line;
  const int shift = lines_below == 0 ? segment.original.column - segment.generated.column : 0;
  const Position copied{segment.original.line + lines_below, generated.column + shift};
  // Inserted text has no original of its own, and belongs to the place where it was inserted.
  const bool overshoots = next != segments_.end() && next->generated.line == generated.line &&
                          segment.original <= next->original && next->original < copied;
  return overshoots ? next->original : copied;
}

}  // namespace tickloop::modules
