#pragma once

// The state behind Promise, which the host settles, and Future, which script settles.

#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "engine/value.hpp"
#include "host/runtime_link.hpp"
#include "loop/ledger.hpp"
#include "tickloop/promise.hpp"

namespace tickloop::host {

/// A failure, or else a value.
struct Result {
  Value value;
  std::exception_ptr failure;
};

/// What all copies of one Promise share. Any thread.
class Settler {
 public:
  explicit Settler(std::string label) : label_(std::move(label)) {}
  ~Settler();

  void settle(Result result);
  /// Has the result sent to that promise of that runtime, as soon as there is one.
  void subscribe(std::shared_ptr<RuntimeLink> link, Id promise);
  [[nodiscard]] const std::string& label() const { return label_; }

 private:
  void deliver(std::unique_lock<std::mutex> lock);

  const std::string label_;
  std::mutex mutex_;
  std::shared_ptr<const Result> result_;
  std::vector<std::pair<std::shared_ptr<RuntimeLink>, Id>> subscribers_;
};

/// The script promises that wait for the host.
class Promises {
 public:
  explicit Promises(Host& host) : host_(host) {}

  /// Always settles in a later turn, so that what script sees does not depend on a race with another thread.
  engine::Value make(Settler& settler);
  /// Its id in the ledger.
  [[nodiscard]] std::uint64_t entry_of(Id promise) const { return waiting_.at(promise).entry.id(); }
  /// Needs a Scope.
  void settle(Id promise, const Result& result);
  void drop_all() { waiting_.clear(); }

 private:
  struct Waiting {
    Waiting(loop::Ledger& ledger, std::string label, engine::Value resolvers);
    loop::Ledger::Entry entry;
    engine::Root deferred;
  };

  Host& host_;
  std::map<Id, Waiting> waiting_;
};

struct FutureState {
  std::shared_ptr<RuntimeLink> link;
  std::optional<Result> result;
  std::vector<std::function<void(const Future&)>> handlers;
  /// The entry whose loading it stands for, or 0.
  Id entry = 0;
  /// What the promise was fulfilled with, for a type that a plain copy cannot give, and the last such reading.
  std::shared_ptr<KeptValue> original;
  Value reading;
};

/// The futures that wait for script.
class Futures {
 public:
  explicit Futures(Host& host) : host_(host) {}

  /// A future for what awaiting `value` gives. Needs a Scope.
  Future watch(engine::Value value, Id entry = 0);
  /// Gives the function that script calls, with the id, once that entry has run to its end. Needs a Scope.
  engine::Value begin_loading(Id entry);
  void fail_all();
  /// Calls the handlers of futures that are ready. They are the host's code, so no script may be on the stack.
  void notify();

 private:
  void settle(Id future, bool fulfilled, engine::Value value);
  void complete(const std::shared_ptr<FutureState>& state, Result result);

  Host& host_;
  engine::Root on_settled_;
  engine::Root on_loaded_;
  std::map<Id, std::shared_ptr<FutureState>> waiting_;
  std::deque<std::function<void()>> due_handlers_;
};

}  // namespace tickloop::host
