#include "modules/source_map.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "modules/data_url.hpp"

namespace tickloop::modules {
namespace {

/// Beyond any place in a source of the largest size, and small enough that two such numbers add up safely.
constexpr int kLargestCoordinate = 1 << 29;

/// Takes one base-64 variable-length number from the front of `text`.
std::optional<int> take_number(std::string_view& text) {
  constexpr std::size_t kContinues = 32;
  std::size_t bits = 0;
  for (unsigned shift = 0; shift < 30 && !text.empty(); shift += 5) {
    const std::size_t digit = kBase64Digits.find(text.front());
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
    if (!fields.empty()) {
      if (!advance(segment.generated.column, fields)) break;
      if (fields.empty()) {
        gaps_.push_back(segment.generated);
      } else if (advance(segment.source, fields) && advance(segment.original.line, fields) &&
                 advance(segment.original.column, fields)) {
        segments_.push_back(segment);
      } else {
        break;
      }
    }
    if (mappings.starts_with(';')) segment.generated = {segment.generated.line + 1, 1};
    if (!mappings.empty()) mappings.remove_prefix(1);
  }
  std::ranges::sort(segments_);
  std::ranges::sort(gaps_);
}

std::optional<SourceMap::Original> SourceMap::find(Position generated) const {
  const auto next = std::ranges::upper_bound(segments_, generated, {}, &Segment::generated);
  if (next == segments_.begin()) return std::nullopt;
  const Segment& segment = *std::prev(next);
  const auto gap = std::ranges::upper_bound(gaps_, segment.generated);
  if (segment.generated.line != generated.line || (gap != gaps_.end() && *gap <= generated)) return std::nullopt;
  return Original{segment.source - 1, segment.original};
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

Position MapChain::original(Position generated) {
  for (std::string_view rest = mappings_; !rest.empty();) {
    const std::string_view step = rest.substr(0, rest.find(' '));
    steps_.emplace_back(step);
    rest.remove_prefix(std::min(step.size() + 1, rest.size()));
  }
  mappings_.clear();
  for (const SourceMap& step : steps_) {
    generated = step.original(generated);
  }
  return generated;
}

}  // namespace tickloop::modules
