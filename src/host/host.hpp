#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "boundary/dispatcher.hpp"
#include "host/declarations.hpp"
#include "host/objects.hpp"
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
  /// Ends the script now if it has outgrown its heap limit.
  virtual void check_heap() = 0;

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

  /// One value has one handle, so that handles can be compared.
  std::shared_ptr<KeptValue> keep(engine::Value value);
  void root(Id id, engine::Value value) { kept_.emplace(id, Kept{engine::Root(value), value.raw()}); }
  /// Throws UsageError for a handle of another runtime.
  engine::Value find(const KeptValue& handle);
  void release(Id id);
  /// The present value of an export of the module that `entry` keeps. Needs a Scope.
  engine::Value read_export(const KeptValue& entry, std::string_view name);

  /// An export of js/core/host/bridge.ts, or of classes.ts beside it. Needs a Scope, and a name that outlives the
  /// runtime. No name is in both.
  engine::Value bridge(std::string_view name, std::string_view unit = "core/host/bridge");
  engine::Value class_bridge(std::string_view name) { return bridge(name, "core/host/classes"); }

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
  /// Takes the name of each function that the host is about to call. It is empty unless a trace is being written.
  std::function<void(std::string_view)>& call_tracer() { return call_tracer_; }
  Wrappers& wrappers() { return wrappers_; }
  Objects& objects() { return objects_; }
  Declarations& declarations() { return declarations_; }

 private:
  struct Kept {
    engine::Root root;
    const OpaqueJSValue* raw;
    /// For a module, the getter of each export that the host has read.
    std::map<std::string, engine::Root, std::less<>> getters;
  };

  LifeCycle& life_cycle_;
  engine::Context& context_;
  boundary::Dispatcher& dispatcher_;
  loop::Loop& loop_;
  std::shared_ptr<RuntimeLink> link_;

  Id last_id_ = 0;
  CallCounts counts_;
  std::function<void(std::string_view)> call_tracer_;
  std::unordered_map<Id, Kept> kept_;
  std::unordered_map<const OpaqueJSValue*, std::weak_ptr<KeptValue>> handles_;
  std::map<std::string_view, engine::Root> bridge_;
  std::map<Id, loop::Ledger::Entry> keep_alives_;
  Promises promises_{*this};
  Futures futures_{*this};
  Declarations declarations_;
  Wrappers wrappers_{context_};
  Objects objects_{*this};
};

}  // namespace tickloop::host
