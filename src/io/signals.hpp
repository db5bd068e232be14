#pragma once

#include <csignal>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "io/poller.hpp"
#include "io/uv_handle.hpp"
#include "loop/loop.hpp"

namespace tickloop::io {

/// Turns signals into tasks. A signal is caught only while the script listens to it; afterwards it gets back the action
/// that it had before. None holds the loop.
class Signals {
 public:
  Signals(loop::Loop& loop, Poller& poller) : loop_(loop), poller_(poller) {}

  /// Returns the id of the signal's ledger entry, or libuv's error.
  std::int64_t listen(int number, std::function<void()> on_signal);
  void stop_listening(int number) { watches_.erase(number); }

  /// Lets go of every signal.
  void close() { watches_.clear(); }

 private:
  struct Watch {
    ~Watch();

    UvHandle handle = new_uv_handle();
    std::function<void()> handler;
    std::optional<loop::Ledger::Entry> entry;
  };

  int watch(int number);
  void deliver(int number);

  loop::Loop& loop_;
  Poller& poller_;
  std::map<int, Watch> watches_;
};

bool has_default_action(int number);

/// Makes a write to a closed connection fail with EPIPE and not end the process, unless SIGPIPE already has an action.
void ignore_broken_pipes();

}  // namespace tickloop::io
