#include "engine/heap.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/proofs.hpp"

namespace tickloop::engine {
namespace {

/// Two threads may make their first contexts at once.
constinit std::atomic<std::size_t> heap_offset = 0;

const std::byte* heap_of(const Context& context, std::size_t offset = heap_offset.load(std::memory_order_relaxed)) {
  return reinterpret_cast<const std::byte*>(context.group()) + offset;
}

const jsc::HeapCounters& counters_of(const std::byte* heap) {
  return *reinterpret_cast<const jsc::HeapCounters*>(heap + jsc::kHeapCountersOffset);
}

std::size_t newly_allocated(const jsc::HeapCounters& counters) {
  return counters.in_large_allocations + counters.in_small_allocations;
}

/// Reports two allocations, and looks for the offset at which every counter shows them.
std::optional<std::size_t> look_for_heap(Context& context) {
  constexpr std::size_t kSmall = 509;
  constexpr std::size_t kLarge = 65'537;
  constexpr std::size_t kStep = alignof(std::size_t);
  using Readings = std::array<std::size_t, 3>;
  const auto read = [&context](std::size_t offset) -> Readings {
    const std::byte* const heap = heap_of(context, offset);
    return {counters_of(heap).in_small_allocations, counters_of(heap).in_large_allocations,
            jsc::heap_extra_memory(heap)};
  };

  std::array<Readings, jsc::kFarthestHeapOffset / kStep> before{};
  for (std::size_t index = 0; index < before.size(); ++index) {
    before[index] = read(index * kStep);
  }
  jsc::report_extra_memory(context.raw(), kSmall);
  jsc::report_extra_memory(context.raw(), kLarge);
  for (std::size_t index = 0; index < before.size(); ++index) {
    const auto [small, large, extra] = before[index];
    if (read(index * kStep) == Readings{small + kSmall, large + kLarge, extra + kSmall + kLarge}) return index * kStep;
  }
  return std::nullopt;
}

}  // namespace

HeapUsage heap_usage(const Context& context) {
  const jsc::HeapCounters& counters = counters_of(heap_of(context));
  const std::size_t external = jsc::heap_extra_memory(heap_of(context));
  const std::size_t used = std::max(counters.after_collection + newly_allocated(counters), external);
  return {.used_bytes = used,
          .capacity_bytes = std::max(jsc::heap_capacity(heap_of(context)), used),
          .external_bytes = external};
}

void collect_garbage(Context& context) {
  if (CollectionObserver* const observer = context.collection_observer()) observer->before_forced_collection();
  jsc::collect_garbage(context.raw());
}

void report_native_memory(Context& context, std::size_t bytes) {
  jsc::report_extra_memory(context.raw(), bytes);
}

HeapLimit::HeapLimit(Context& context, std::size_t limit_bytes)
    : context_(context), limit_(limit_bytes), counters_(counters_of(heap_of(context))) {}

HeapLimit::Collection HeapLimit::last_collection() const {
  return {counters_.after_collection, counters_.before_full_collection, counters_.before_young_collection};
}

bool HeapLimit::counters_are_over() const {
  // A script that stays just under its limit may allocate this part of it between two full collections.
  constexpr std::size_t kParts = 8;
  const std::size_t fresh = newly_allocated(counters_);
  const std::size_t survived = counters_.after_collection;
  return survived > limit_ || (survived + fresh > limit_ && fresh > limit_ / kParts);
}

bool HeapLimit::may_be_passed() const {
  return counters_are_over() || last_collection() != settled_;
}

bool HeapLimit::is_passed() {
  // A collection that ends inside a large allocation sets the counters back before the object exists, and so loses its
  // bytes until the next. So each is followed by another, which has next to nothing to visit.
  if (!counters_are_over()) jsc::collect_young_garbage(context_.raw());
  const bool needs_full_collection = counters_are_over();
  if (needs_full_collection) collect_garbage(context_);
  settled_ = last_collection();
  return needs_full_collection && counters_.after_collection > limit_;
}

void find_heap(Context& context) {
  // A collection may fall between two readings, and set the counters back.
  std::optional<std::size_t> offset;
  for (int attempt = 0; attempt < 8 && !offset; ++attempt) {
    offset = look_for_heap(context);
  }
  require_layout(offset.has_value(), "its heap");
  heap_offset = *offset;
}

}  // namespace tickloop::engine
