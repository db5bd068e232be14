#pragma once

// The size of a context's heap, read from the collector's own counters. The engine's statistics walk every object.

#include <array>
#include <cstddef>

namespace tickloop::engine {

class Context;

namespace jsc {
struct HeapCounters;
}

struct HeapUsage {
  /// What survived the last collection, and all that has been allocated since.
  std::size_t used_bytes;
  std::size_t capacity_bytes;
  /// Buffers and other memory that objects own outside the heap. Part of `used_bytes`.
  std::size_t external_bytes;
};

/// The context must be open, but needs no Scope.
HeapUsage heap_usage(const Context& context);
/// A full collection, now.
void collect_garbage(Context& context);
/// Brings the next collection nearer, as allocating that much in the heap would.
void report_native_memory(Context& context, std::size_t bytes);

/// Finds out whether a context holds more than a limit, with a full collection only when the counters leave that open.
class HeapLimit {
 public:
  HeapLimit(Context& context, std::size_t limit_bytes);

  /// A few loads. The context must be open.
  [[nodiscard]] bool may_be_passed() const;
  /// Collects, and so needs a Scope.
  bool is_passed();

 private:
  /// Sizes that tell one collection from the next.
  using Collection = std::array<std::size_t, 3>;

  [[nodiscard]] Collection last_collection() const;
  [[nodiscard]] bool counters_are_over() const;

  Context& context_;
  std::size_t limit_;
  const jsc::HeapCounters& counters_;
  /// What last_collection() gave when is_passed() last returned.
  Collection settled_{};
};

/// Learns where the engine keeps those counters, or refuses it. Needs a Scope.
void find_heap(Context& context);

}  // namespace tickloop::engine
