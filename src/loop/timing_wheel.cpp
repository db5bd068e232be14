#include "loop/timing_wheel.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace tickloop::loop {
namespace {

constexpr std::size_t kPrefetchDistance = 16;

/// An empty bucket keeps no more than this, so that a burst does not leave its memory in every bucket that it crossed.
constexpr std::size_t kKeptCapacity = 1024;

std::uint64_t tick_of(Instant instant) {
  return static_cast<std::uint64_t>(instant.time_since_epoch().count()) >> TimingWheel::kTickBits;
}

template <class Item>
void clear_and_trim(std::vector<Item>& items, std::size_t kept_capacity) {
  if (items.capacity() > kept_capacity) items = std::vector<Item>();
  items.clear();
}

}  // namespace

void TimingWheel::arm(Slot slot, Instant deadline) {
  const auto index = static_cast<std::size_t>(slot);
  while (index >= timers_.size())
    timers_.emplace_back();
  Timer& armed = timers_[index];
  if (armed.place < kBucketCount) unfile(armed);
  armed.deadline = deadline;
  file(slot, armed);
}

void TimingWheel::cancel(Slot slot) {
  if (static_cast<std::size_t>(slot) >= timers_.size()) return;
  Timer& cancelled = timer(slot);
  if (cancelled.place < kBucketCount) unfile(cancelled);
  cancelled.place = kUnarmed;
}

void TimingWheel::collect_due(Instant now) {
  assert(taken_ == due_.size());
  clear_and_trim(due_, kKeptCapacity * kBucketsPerLevel);
  taken_ = 0;

  const std::uint64_t now_tick = std::max(tick_of(now), cursor_);
  for (auto bucket = first_bucket(); bucket < kBucketCount; bucket = first_bucket()) {
    const std::uint64_t tick = first_tick(bucket);
    if (tick > now_tick) break;
    cursor_ = tick;
    const bool is_current_tick = bucket < kBucketsPerLevel && tick == now_tick;
    if (!is_current_tick || buckets_[bucket].earliest <= now) redistribute(bucket, now);
    if (is_current_tick) break;
  }
  cursor_ = now_tick;
}

/// Empties a bucket that the cursor has reached. What is due goes, in order, behind what is already set aside; the rest
/// is filed again.
void TimingWheel::redistribute(std::uint16_t bucket, Instant now) {
  spare_.swap(buckets_[bucket].slots);
  mark_empty(bucket);
  // Setting timers aside one tick at a time keeps each sort small, but a lone timer needs no further filing.
  const bool may_set_aside = bucket < kBucketsPerLevel || spare_.size() == 1;
  for (std::size_t index = 0; index < spare_.size(); ++index) {
    if (index + kPrefetchDistance < spare_.size()) prefetch(spare_[index + kPrefetchDistance]);
    const Slot slot = spare_[index];
    if (slot == kGap) continue;
    Timer& moved = timer(slot);
    if (may_set_aside && moved.deadline <= now) {
      moved.place = kSetAside;
      unsorted_.push_back({moved.deadline, slot});
    } else {
      file(slot, moved);
    }
  }
  clear_and_trim(spare_, kKeptCapacity);

  if (!std::ranges::is_sorted(unsorted_, {}, &DueTimer::deadline)) {
    std::ranges::stable_sort(unsorted_, {}, &DueTimer::deadline);
  }
  for (const DueTimer& due : unsorted_) {
    due_.push_back(due.slot);
  }
  clear_and_trim(unsorted_, kKeptCapacity * kBucketsPerLevel);
}

std::size_t TimingWheel::take_due(std::span<std::int32_t> slots) {
  std::size_t count = 0;
  for (; taken_ < due_.size() && count < slots.size(); ++taken_) {
    if (taken_ + kPrefetchDistance < due_.size()) prefetch(due_[taken_ + kPrefetchDistance]);
    const Slot slot = due_[taken_];
    if (timer(slot).place != kSetAside) continue;
    timer(slot).place = kUnarmed;
    slots[count++] = static_cast<std::int32_t>(slot);
  }
  return count;
}

Instant TimingWheel::earliest_bound() const {
  const std::uint16_t bucket = first_bucket();
  return bucket < kBucketCount ? buckets_[bucket].earliest : kNever;
}

Instant TimingWheel::earliest() {
  const std::uint16_t first = first_bucket();
  if (first == kBucketCount) return kNever;
  Bucket& bucket = buckets_[first];
  if (!bucket.earliest_is_exact) {
    bucket.earliest = kNever;
    for (const Slot slot : bucket.slots) {
      if (slot != kGap) bucket.earliest = std::min(bucket.earliest, timer(slot).deadline);
    }
    bucket.earliest_is_exact = true;
  }
  return bucket.earliest;
}

/// The bucket that holds the earliest timer, or kBucketCount.
std::uint16_t TimingWheel::first_bucket() const {
  for (std::size_t level = 0; level < kLevels; ++level) {
    if (occupied_[level] == 0) continue;
    return static_cast<std::uint16_t>(level * kBucketsPerLevel + std::countr_zero(occupied_[level]));
  }
  return kBucketCount;
}

/// The cursor's digits above the bucket's level, then the bucket's own digit, then zeros.
std::uint64_t TimingWheel::first_tick(std::uint16_t bucket) const {
  const std::size_t shift = bucket / kBucketsPerLevel * kLevelBits;
  const std::uint64_t above = cursor_ >> shift >> kLevelBits;
  return ((above << kLevelBits) | (bucket % kBucketsPerLevel)) << shift;
}

std::uint16_t TimingWheel::bucket_for(Instant deadline) {
  const std::uint64_t tick = std::max(tick_of(deadline), cursor_);
  if (tick == last_filed_.tick && cursor_ == last_filed_.cursor) return last_filed_.bucket;
  const auto level = static_cast<std::size_t>(std::bit_width((tick ^ cursor_) | 1U) - 1) / kLevelBits;
  const std::size_t digit = (tick >> (level * kLevelBits)) % kBucketsPerLevel;
  last_filed_ = {tick, cursor_, static_cast<std::uint16_t>(level * kBucketsPerLevel + digit)};
  return last_filed_.bucket;
}

void TimingWheel::file(Slot slot, Timer& timer) {
  const std::uint16_t place = bucket_for(timer.deadline);
  timer.place = place;

  Bucket& bucket = buckets_[place];
  const bool is_full = bucket.slots.size() == bucket.slots.capacity();
  if (is_full && bucket.gaps > bucket.slots.size() / 4 * 3) close_gaps(bucket);
  if (bucket.slots.empty()) occupied_[place / kBucketsPerLevel] |= std::uint64_t{1} << (place % kBucketsPerLevel);
  timer.position = static_cast<std::uint32_t>(bucket.slots.size());
  bucket.slots.push_back(slot);
  bucket.earliest = std::min(bucket.earliest, timer.deadline);
}

void TimingWheel::unfile(const Timer& timer) {
  Bucket& bucket = buckets_[timer.place];
  bucket.slots[timer.position] = kGap;
  if (timer.deadline == bucket.earliest) bucket.earliest_is_exact = false;
  if (++bucket.gaps == bucket.slots.size()) mark_empty(timer.place);
}

void TimingWheel::close_gaps(Bucket& bucket) {
  std::erase(bucket.slots, kGap);
  bucket.gaps = 0;
  for (std::uint32_t position = 0; position < bucket.slots.size(); ++position) {
    timer(bucket.slots[position]).position = position;
  }
}

void TimingWheel::mark_empty(std::uint16_t bucket) {
  clear_and_trim(buckets_[bucket].slots, kKeptCapacity);
  buckets_[bucket].gaps = 0;
  buckets_[bucket].earliest = kNever;
  buckets_[bucket].earliest_is_exact = true;
  occupied_[bucket / kBucketsPerLevel] &= ~(std::uint64_t{1} << (bucket % kBucketsPerLevel));
}

}  // namespace tickloop::loop
