#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "io/address.hpp"
#include "io/poller.hpp"
#include "loop/loop.hpp"

namespace tickloop::io {

class Handles;
class Listener;

/// The id of the handle's entry in the ledger.
using HandleId = std::uint64_t;

/// Something that can happen to a kind of handle, and what script is told with it: at most four values. Each is a
/// constant of its kind's class, and is known by its address.
template <class... Args>
struct Notice {
  std::string_view name;
};

/// Something that stays open until script closes it. A subclass is the one description of its kind: it gives its
/// loop::Kind, keeps its entry true, posts its notices and releases its resources.
/// Members that return an int give 0 or libuv's error.
class Handle {
 public:
  /// Always the last.
  static constexpr Notice<> kClosed{"closed"};

  Handle(Handles& handles, const loop::Kind& kind, std::string label = {});
  virtual ~Handle() = default;

  [[nodiscard]] HandleId id() const { return entry_.id(); }
  virtual void set_referenced(bool referenced) { entry_.set_holding(referenced); }

 protected:
  /// Queues a task that tells script, unless the handle is closed by then. libuv's callbacks must go through this or
  /// enqueue(), since they may not run script.
  template <class... Args>
  void post(const Notice<Args...>& notice, std::type_identity_t<Args>... arguments) {
    enqueue(notice.name,
            [this, &notice, ... kept = std::move(arguments)]() mutable { notify(notice, std::move(kept)...); });
  }

  /// For a handle that has more to do as its notice is delivered: `task` does that, and then calls notify().
  void enqueue(std::string_view event, std::function<void()> task);
  /// The same, within this I/O phase if one is running.
  void enqueue_promptly(std::string_view event, std::function<void()> task);
  /// The same at once, unless the loop's policy puts it off.
  void run_now(std::string_view event, std::function<void()> task);
  /// Runs script now.
  template <class... Args>
  void notify(const Notice<Args...>& notice, std::type_identity_t<Args>... arguments);

  [[nodiscard]] bool has_undelivered_notices() const { return undelivered_ > 0; }

  Handles& handles() { return handles_; }
  loop::Ledger::Entry& entry() { return entry_; }

 private:
  friend class Handles;

  std::function<void()> unless_closed(std::function<void()> task);
  /// Gives the system its resources back. The object stays, and in the ledger, until the turn's closing phase. When the
  /// script ends it is only destroyed, so its destructor must do the same.
  virtual void release() = 0;

  Handles& handles_;
  loop::Ledger::Entry entry_;
  int undelivered_ = 0;
  bool closing_ = false;
};

/// Owns a script's handles. Script and queued tasks know them only by id, so either may outlive one.
class Handles {
 public:
  /// The most that one read takes. A stream is read once in a turn, so that a flood cannot keep timers waiting.
  static constexpr std::size_t kReadSize = std::size_t{64} * 1024;

  Handles(loop::Loop& loop, Poller& poller) : loop_(loop), poller_(poller) {}

  template <class... Args>
  void set_receiver(const Notice<Args...>& notice,
                    std::type_identity_t<std::function<void(HandleId, Args...)>> receiver) {
    receivers_[&notice] = std::make_shared<decltype(receiver)>(std::move(receiver));
  }

  template <class Kind, class... Args>
  Kind& open(Args&&... args) {
    auto handle = std::make_unique<Kind>(*this, std::forward<Args>(args)...);
    Kind& opened = *handle;
    open_.emplace(opened.id(), std::move(handle));
    return opened;
  }

  /// Null if the handle is closed or of another kind.
  template <class Kind = Handle>
  Kind* find(HandleId id) {
    const auto found = open_.find(id);
    return found == open_.end() || found->second->closing_ ? nullptr : dynamic_cast<Kind*>(found->second.get());
  }

  /// `visit` must not open or close any.
  template <class Kind, class Visit>
  void for_each(Visit visit) {
    for (const auto& [id, handle] : open_) {
      if (auto* const found = dynamic_cast<Kind*>(handle.get()); found != nullptr && !handle->closing_) visit(*found);
    }
  }

  /// Returns whether the handle was open, in which case `closed` follows.
  bool close(HandleId id);
  /// Closes everything, with no notices.
  void close_all() { open_.clear(); }

  uv_loop_t* uv() { return poller_.uv(); }
  Poller& poller() { return poller_; }
  loop::Ledger& ledger() { return loop_.ledger(); }
  [[nodiscard]] bool clock_is_simulated() const { return loop_.clock().kind() == loop::Clock::Kind::simulated; }
  /// Null unless the run follows a schedule. Nothing outside is then waited for, unless the script reaches out to it.
  [[nodiscard]] loop::Policy* policy() const { return loop_.policy(); }
  /// For every handle to read into, and copy from at once.
  std::span<std::byte> read_buffer();
  /// Those that a connection from this script could reach. Kept under the simulated clock only.
  std::vector<Listener*>& listeners() { return listeners_; }
  /// The addresses on this machine that the script has tried to connect to. Kept under the simulated clock only.
  std::set<Address>& local_targets() { return local_targets_; }

 private:
  friend class Handle;

  template <class... Args>
  void notify(HandleId id, const Notice<Args...>& notice, Args... arguments) {
    using Receiver = std::function<void(HandleId, Args...)>;
    (*static_cast<Receiver*>(receiver_of(&notice, notice.name)))(id, std::move(arguments)...);
  }
  /// Throws std::logic_error if no binding has declared the notice.
  void* receiver_of(const void* notice, std::string_view name) const;

  loop::Loop& loop_;
  Poller& poller_;
  std::unordered_map<const void*, std::shared_ptr<void>> receivers_;
  std::vector<std::byte> read_buffer_;
  std::vector<Listener*> listeners_;
  std::set<Address> local_targets_;
  std::unordered_map<HandleId, std::unique_ptr<Handle>> open_;
};

template <class... Args>
void Handle::notify(const Notice<Args...>& notice, std::type_identity_t<Args>... arguments) {
  static_assert(sizeof...(Args) <= 4, "js/core/io/handle.ts passes on four values: use a record");
  handles_.notify<Args...>(id(), notice, std::move(arguments)...);
}

}  // namespace tickloop::io
