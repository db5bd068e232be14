#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "io/poller.hpp"
#include "loop/loop.hpp"

namespace tickloop::io {

class Handles;
class Listener;

/// The id of the handle's entry in the ledger.
using HandleId = std::uint64_t;

/// Something that happened to a handle.
struct Notice {
  enum class Event {
    data,        ///< `data` was read.
    end,         ///< Nothing more can be read.
    connection,  ///< `value` is the id of an accepted stream.
    connected,
    written,
    shut_down,
    resolved,  ///< `data` holds addresses, separated by spaces.
    closed,    ///< Always the last.
  };

  Event event;
  /// libuv's error, if negative.
  std::int64_t value = 0;
  std::string data;
  /// The request that has completed. As in Node, it is still listed during its callback.
  std::shared_ptr<loop::Ledger::Entry> request;
};

/// A socket, a server, standard input or a lookup. Members that return an int give 0 or libuv's error.
class Handle {
 public:
  Handle(Handles& handles, std::string kind, loop::Pace pace);
  virtual ~Handle() = default;

  [[nodiscard]] HandleId id() const { return entry_.id(); }
  void set_role(loop::Role role) { entry_.set_role(role); }
  virtual void set_referenced(bool referenced) { entry_.set_holding(referenced); }
  virtual int set_reading(bool /*reading*/) { return UV_ENOTSUP; }

 protected:
  /// Queues a task that delivers the notice, unless the handle is closed by then.
  void post(Notice notice);
  /// The same, within this I/O phase if one is running.
  void post_promptly(Notice notice);
  [[nodiscard]] bool has_undelivered_notices() const { return undelivered_ > 0; }

  Handles& handles() { return handles_; }
  loop::Ledger::Entry& entry() { return entry_; }

 private:
  friend class Handles;

  loop::Loop::Task delivery_of(Notice notice);
  /// Script is about to get this notice.
  virtual void before_delivery(Notice& /*notice*/) {}
  /// Gives the system its resources back. The object stays, and in the ledger, until the turn's closing phase.
  virtual void release() {}

  Handles& handles_;
  loop::Ledger::Entry entry_;
  int undelivered_ = 0;
  bool closing_ = false;
};

/// Owns a script's handles. Script and queued tasks know them only by id, so either may outlive one.
class Handles {
 public:
  using Receiver = std::function<void(HandleId, const Notice&)>;

  /// The most that one read takes. A stream is read once in a turn, so that a flood cannot keep timers waiting.
  static constexpr std::size_t kReadSize = std::size_t{64} * 1024;

  Handles(loop::Loop& loop, Poller& poller) : loop_(loop), poller_(poller) {}

  /// Call it before opening anything.
  void set_receiver(Receiver receiver);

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

  /// Returns whether the handle was open, in which case `closed` follows.
  bool close(HandleId id);
  /// Closes everything, with no notices.
  void close_all() { open_.clear(); }

  uv_loop_t* uv() { return poller_.uv(); }
  loop::Ledger& ledger() { return loop_.ledger(); }
  [[nodiscard]] bool clock_is_simulated() const { return loop_.clock().kind() == loop::Clock::Kind::simulated; }
  /// For every stream to read into, and copy from at once.
  std::span<char> read_buffer() { return read_buffer_; }
  /// Those that a connection from this script could reach. Kept under the simulated clock only.
  std::vector<Listener*>& listeners() { return listeners_; }

 private:
  friend class Handle;

  void deliver(HandleId id, Notice& notice);

  loop::Loop& loop_;
  Poller& poller_;
  Receiver receiver_;
  std::vector<char> read_buffer_;
  std::vector<Listener*> listeners_;
  std::unordered_map<HandleId, std::unique_ptr<Handle>> open_;
};

}  // namespace tickloop::io
