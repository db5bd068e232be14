#pragma once

// A context group remembers the code that it has parsed, so a thread that runs one runtime after another starts each
// several times sooner if it keeps its group. A group is also one heap, one watchdog and one queue of promise jobs, so
// only one open context ever has it.

#include <cstddef>
#include <thread>

struct OpaqueJSContext;
struct OpaqueJSContextGroup;
struct OpaqueJSValue;

namespace tickloop::engine {

/// What is known of a group from its first context on.
struct GroupOrigin {
  std::thread::id thread;
  /// The process's resident memory when the group was made.
  std::size_t resident_bytes = 0;
  /// A function of the group's that refers to nothing of any script's, once one has been needed.
  OpaqueJSValue* idle_function = nullptr;
};

/// A retained group, or null.
struct SpareGroup {
  const OpaqueJSContextGroup* group = nullptr;
  GroupOrigin origin{std::this_thread::get_id()};
};

/// The caller must release the group.
SpareGroup take_spare_group();

/// Keeps the group of a closing context for this thread's next one. It does not if the thread has one already, or if
/// the process has grown so much that the group's garbage is worth more than its code.
void offer_spare_group(OpaqueJSContext* closing, GroupOrigin origin);

}  // namespace tickloop::engine
