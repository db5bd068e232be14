#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "boundary/dispatcher.hpp"
#include "host/promises.hpp"
#include "host/runtime_link.hpp"
#include "loop/loop.hpp"

namespace tickloop::host {

/// What the handles need of the runtime's life cycle.
class LifeCycle {
 public:
  /// Runs `work` inside a Scope, unless the script has ended for good. Afterwards the runtime may be gone.
  virtual void call_script(const std::function<void()>& work) = 0;
  /// Runs the loop until `done`, or until nothing is left that could bring that about.
  virtual void run_until(const std::function<bool()>& done) = 0;
  /// Whether a timer is pending that only Runtime::advance() can make due.
  [[nodiscard]] virtual bool waits_for_advance() = 0;

 protected:
  ~LifeCycle() = default;
};

struct CallCounts {
  std::uint64_t calls_into_script = 0;
  std::uint64_t calls_into_host = 0;
};

/// One runtime's side of every handle that the host holds. Use it on the runtime's thread.
class Host {
 public:
  Host(LifeCycle& life_cycle, engine::Context& context, boundary::Dispatcher& dispatcher, loop::Loop& loop,
       const std::shared_ptr<io::Mailbox>& mailbox);
  ~Host();

  /// The script has ended for good: every handle expires.
  void detach();

  /// Runs `work` as one callback, and throws what it threw, with a script's exception as an Error. It throws
  /// script_ended() if the work could not finish. Afterwards this object may be gone.
  void call(const std::function<void()>& work);
  /// Queues `work` as a task of the loop, inside a Scope.
  void enqueue(loop::Source source, std::function<void()> work);

  std::shared_ptr<KeptValue> keep(engine::Value value);
  void root(Id id, engine::Value value) { roots_.emplace(id, engine::Root(value)); }
  /// Throws UsageError for a handle of another runtime.
  engine::Value find(const KeptValue& handle);
  void release(Id id) { roots_.erase(id); }

  /// An export of js/core/host/bridge.ts. Needs a Scope, and a name that outlives the runtime.
  engine::Value bridge(std::string_view name);

  Id new_id() { return ++last_id_; }
  [[nodiscard]] const std::shared_ptr<RuntimeLink>& link() const { return link_; }
  LifeCycle& life_cycle() { return life_cycle_; }
  engine::Context& context() { return context_; }
  boundary::Dispatcher& dispatcher() { return dispatcher_; }
  loop::Ledger& ledger() { return loop_.ledger(); }
  std::map<Id, loop::Ledger::Entry>& keep_alives() { return keep_alives_; }
  Promises& promises() { return promises_; }
  Futures& futures() { return futures_; }
  CallCounts& counts() { return counts_; }

 private:
  LifeCycle& life_cycle_;
  engine::Context& context_;
  boundary::Dispatcher& dispatcher_;
  loop::Loop& loop_;
  std::shared_ptr<RuntimeLink> link_;

  Id last_id_ = 0;
  CallCounts counts_;
  std::unordered_map<Id, engine::Root> roots_;
  std::map<std::string_view, engine::Root> bridge_;
  std::map<Id, loop::Ledger::Entry> keep_alives_;
  Promises promises_{*this};
  Futures futures_{*this};
};

}  // namespace tickloop::host
