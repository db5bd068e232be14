#pragma once

#include <cstdint>

#include "diagnostics/places.hpp"
#include "loop/time.hpp"

namespace tickloop::diagnostics {

/// What is recorded of a pending timeout, interval or immediate.
struct Timer {
  PendingWork::Kind kind = PendingWork::Kind::timeout;
  bool has_ref = true;
  bool holds_loop = true;
  bool background = false;
  bool is_signal = false;
  /// Whether it stays pending while its callback runs.
  bool repeats = false;
  PlaceId place = PlaceId::unknown;
  PlaceId unref_place = PlaceId::unknown;
  std::uint64_t fired = 0;
  loop::Duration delay{};
  /// For an immediate, the moment when it was queued.
  loop::Instant deadline;

  /// Where the trace's arrow to its next callback starts.
  loop::Instant arrow_tail;
  /// The newest entry of the ledger when it was made, which orders it among handles.
  std::uint64_t after_entry = 0;
};

}  // namespace tickloop::diagnostics
