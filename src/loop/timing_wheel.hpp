#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "loop/time.hpp"

namespace tickloop::loop {

/// A timer's index in the script's table. Script hands slots out and reuses them.
enum class Slot : std::int32_t {};

/// A hierarchical timing wheel: arming and cancelling take constant time, and due timers come out in order of
/// deadline, then of arming.
///
/// Time is cut into ticks of about a millisecond. A tick's number, written in base 64, has one digit for each level. A
/// timer is filed at the highest level where its tick differs from the cursor's, in the bucket for its digit there, so
/// every timer in a lower level or an earlier bucket is due sooner. When the cursor reaches a bucket above level 0, its
/// timers are filed again, lower down. Deadlines keep their nanoseconds throughout: ticks only say where to look.
///
/// Buckets are arrays and not linked lists, so that a pass over one can fetch its timers ahead of need. A timer that
/// leaves makes a gap, which keeps the rest in order of arming. Timers with one deadline always share a bucket, so that
/// order is all that is needed to break ties.
class TimingWheel {
 public:
  static constexpr int kTickBits = 20;
  static constexpr int kLevelBits = 6;
  static constexpr int kLevels = 8;

  /// Arms the slot, in place of whatever it was armed for. A deadline in the past is due at once.
  void arm(Slot slot, Instant deadline);
  /// Does nothing if the slot is not armed.
  void cancel(Slot slot);
  /// Starts loading a slot that is about to be armed or cancelled.
  void prefetch(Slot slot) const {
    const auto index = static_cast<std::size_t>(slot);
    if (index < timers_.size()) __builtin_prefetch(&timers_[index], 1);
  }

  /// Sets aside every timer whose deadline is at or before `now`. Call it only when has_due() is false.
  void collect_due(Instant now);
  /// Disarms the next timers that were set aside, writes their slots, and returns how many. A timer that was cancelled
  /// or armed again in the meantime is left out.
  std::size_t take_due(std::span<std::int32_t> slots);
  [[nodiscard]] bool has_due() const { return taken_ < due_.size(); }

  /// No armed timer that is not yet set aside is due before this. Takes constant time, and is too early only when the
  /// earliest timer of a bucket has left it.
  [[nodiscard]] Instant earliest_bound() const;
  /// The exact earliest deadline, or kNever. May look through one bucket.
  Instant earliest();
  /// The deadline for which a slot was last armed. It must have been armed once.
  [[nodiscard]] Instant deadline(Slot slot) const { return timers_.at(static_cast<std::size_t>(slot)).deadline; }

 private:
  static constexpr std::size_t kBucketsPerLevel = std::size_t{1} << kLevelBits;
  static constexpr std::uint16_t kBucketCount = kLevels * kBucketsPerLevel;
  // Places that are not buckets.
  static constexpr std::uint16_t kUnarmed = kBucketCount;
  static constexpr std::uint16_t kSetAside = kBucketCount + 1;

  static constexpr Slot kGap{-1};

  struct Timer {
    Instant deadline;
    std::uint32_t position = 0;
    std::uint16_t place = kUnarmed;
  };

  struct Bucket {
    std::vector<Slot> slots;
    std::uint32_t gaps = 0;
    Instant earliest = kNever;
    bool earliest_is_exact = true;
  };

  struct DueTimer {
    Instant deadline;
    Slot slot;
  };

  /// Timers that are armed together mostly share a bucket, and finding it is the slowest part of filing one.
  struct Filing {
    std::uint64_t tick = 0;
    std::uint64_t cursor = 0;
    std::uint16_t bucket = 0;
  };

  Timer& timer(Slot slot) { return timers_[static_cast<std::size_t>(slot)]; }
  [[nodiscard]] std::uint16_t first_bucket() const;
  [[nodiscard]] std::uint64_t first_tick(std::uint16_t bucket) const;
  std::uint16_t bucket_for(Instant deadline);
  void file(Slot slot, Timer& timer);
  void unfile(const Timer& timer);
  void close_gaps(Bucket& bucket);
  void mark_empty(std::uint16_t bucket);
  void redistribute(std::uint16_t bucket, Instant now);

  std::vector<Timer> timers_;
  std::array<Bucket, kBucketCount> buckets_;
  std::array<std::uint64_t, kLevels> occupied_{};
  std::uint64_t cursor_ = 0;
  Filing last_filed_;
  std::vector<Slot> spare_;
  std::vector<DueTimer> unsorted_;
  std::vector<Slot> due_;
  std::size_t taken_ = 0;
};

}  // namespace tickloop::loop
