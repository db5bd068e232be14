#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string_view>
#include <vector>

#include "loop/time.hpp"

namespace tickloop::loop {

/// Where a task comes from. The tasks of one source run in the order in which they were queued.
struct Source {
  /// The id in the ledger of a handle or a request. Zero for the host's calls, and for the engine's finalizers.
  std::uint64_t entry = 0;
  /// What has happened, as in "data". It is a constant.
  std::string_view event;
};

struct Task {
  Source source;
  std::function<void()> action;
};

/// The bytes of one write, on their way to a reader.
struct Parcel {
  std::vector<std::byte> bytes;
  /// How many writes came before it.
  std::uint32_t number = 0;
  /// How many of its bytes have been read.
  std::size_t taken = 0;
  /// What Policy::moment() gave when it was written.
  std::uint32_t sent_in = 0;
};

/// Stands at the door of a loop on the simulated clock, and decides when each task goes through and how much each read
/// takes. The system then has no say in either. A task that is with the policy does not hold the loop: its source does.
class Policy {
 public:
  /// Takes a handle's task, to hand back when a turn begins.
  virtual void arrive(Task task) = 0;
  /// Adds to a turn's tasks those that have arrived, and those that have been held for long enough.
  virtual void begin_turn(std::deque<Task>& tasks) = 0;
  /// Whether the task may run now, in which case finish() follows it. If not, the policy has taken it.
  virtual bool admit(Task& task) = 0;
  virtual void finish() = 0;
  /// Forgets every task.
  virtual void drop_tasks() = 0;

  /// Whether the next turn will have something of the policy's to do without time moving.
  [[nodiscard]] virtual bool has_ready_tasks() const = 0;
  /// When it next lets go of a task, or kNever.
  [[nodiscard]] virtual Instant next_release() const = 0;

  /// How many more bytes of `parcel` a read takes, at most `room`. With none, the reader's tasks are held from now on.
  /// `joins` says that the read has bytes already.
  virtual std::size_t admit_bytes(std::uint64_t reader, const Parcel& parcel, std::size_t room, bool joins) = 0;
  /// Whether what was sent to this reader has yet to reach it.
  [[nodiscard]] virtual bool is_holding(std::uint64_t reader) const = 0;
  /// Stands for what is running now.
  [[nodiscard]] virtual std::uint32_t moment() const = 0;
  /// Something beyond the policy's reach has taken part, and has left no entry in the ledger to show it.
  virtual void note_outsider() = 0;

 protected:
  ~Policy() = default;
};

}  // namespace tickloop::loop
