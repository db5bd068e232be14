#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>

#include "diagnostics/timer.hpp"

namespace tickloop::diagnostics {

/// What happened at each site, and when, in a fixed amount of memory.
///
/// A lane is a row of cells, each a set of marks. When the run outgrows the row, cells merge in pairs and each then
/// covers twice the time. So at least half the row is in use, which is several cells for each pixel of the picture.
class Timeline {
 public:
  static constexpr std::size_t kCells = 4096;
  /// Further sites share one more lane.
  static constexpr std::size_t kMaxLanes = 200;

  enum Mark : std::uint8_t {
    holding_wait = 1U << 0U,
    unrefed_wait = 1U << 1U,
    running = 1U << 2U,
    fired = 1U << 3U,
    cancelled = 1U << 4U,
  };

  /// The timers of one lane that are waiting now, and since when there has been one.
  struct Waiting {
    std::uint64_t count = 0;
    loop::Instant since;
  };

  struct Lane {
    /// Empty for the lane of further sites.
    std::optional<Place> place;
    std::array<std::uint8_t, kCells> cells{};
    std::uint64_t firings = 0;
    std::uint64_t cancellations = 0;
    Waiting holding;
    Waiting unrefed;
  };

  Timeline(const Places& places, loop::Instant start) : places_(places), start_(start), end_(start) {}

  void begin_wait(const Timer& timer, loop::Instant now);
  void end_wait(const Timer& timer, loop::Instant now);
  void add_callback(PlaceId place, loop::Instant began, loop::Instant ended);
  void add_cancellation(PlaceId place, loop::Instant now);
  /// Draws the waits that are still open up to the end of the run. They stay counted in their lanes.
  void finish(loop::Instant end);

  [[nodiscard]] const std::deque<Lane>& lanes() const { return lanes_; }
  [[nodiscard]] loop::Duration length() const { return end_ - start_; }
  [[nodiscard]] loop::Duration cell_length() const { return cell_length_; }

 private:
  Lane& lane_of(PlaceId id);
  void paint(Lane& lane, Mark mark, loop::Instant from, loop::Instant to);
  void extend_to(loop::Instant time);

  const Places& places_;
  loop::Instant start_;
  loop::Instant end_;
  loop::Duration cell_length_{1};
  std::deque<Lane> lanes_;
  std::unordered_map<PlaceId, Lane*> lanes_by_place_;
};

/// The finished timeline as an SVG document. `clock` says what kind of time it shows, such as "virtual".
std::string draw(const Timeline& timeline, std::span<const Disturbance> disturbances, std::string_view clock);

}  // namespace tickloop::diagnostics
