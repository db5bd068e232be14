#pragma once

// What the public handles hold. A handle may be on any thread and may outlive its runtime, so it never points at the
// engine: it has an id in one of the Host's tables, and a RuntimeLink by which to reach that Host while there is one.

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <thread>

#include "io/mailbox.hpp"
#include "tickloop/error.hpp"

struct OpaqueJSValue;

namespace tickloop::host {

class Host;

using Id = std::uint64_t;

/// What a call gives once the script has ended.
Error script_ended();

struct RuntimeLink : std::enable_shared_from_this<RuntimeLink> {
  RuntimeLink(Host& owner, const std::shared_ptr<io::Mailbox>& box) : host(&owner), mailbox(box) {}

  /// Throws UsageError on any thread but the runtime's.
  void check_thread() const;
  /// Throws as check_thread() does, and script_ended().
  [[nodiscard]] Host& reach() const;
  /// Runs `action` in the next turn, unless the script has ended by then. Any thread.
  void post(std::function<void(Host&)> action);
  /// The same, through Mailbox::post_work().
  void post_work(std::function<void(Host&)> action);
  /// The same, but at once on the runtime's own thread.
  void run_or_post(std::function<void(Host&)> action);

  /// The error that ended the script, if it did so before this entry had run to its end.
  [[nodiscard]] std::optional<Error> failure_of(Id entry) const;

  const std::thread::id thread = std::this_thread::get_id();
  /// Null once the script has ended for good. Only the runtime's thread may follow it.
  std::atomic<Host*> host;
  /// Weak, so that a handle that lingers keeps no descriptor open.
  const std::weak_ptr<io::Mailbox> mailbox;
  /// Neither changes once `host` is null.
  std::optional<Error> fatal_error;
  std::set<Id> unfinished_entries;
};

/// The state of a public handle. Throws UsageError if it has none.
template <class State>
State& require_state(const std::shared_ptr<State>& state) {
  if (!state) throw UsageError("this handle is empty: it has been moved from, or was never given a value");
  return *state;
}

/// Keeps one script value from the collector.
class KeptValue {
 public:
  KeptValue(std::shared_ptr<RuntimeLink> owner, Id root) : link(std::move(owner)), id(root) {}
  ~KeptValue();
  KeptValue(const KeptValue&) = delete;
  KeptValue& operator=(const KeptValue&) = delete;

  const std::shared_ptr<RuntimeLink> link;
  const Id id;
  /// A shortcut for the Host, which may be null. It is good only while there is one.
  const OpaqueJSValue* raw = nullptr;
};

}  // namespace tickloop::host
