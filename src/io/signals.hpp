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

/// Turns signals into tasks, for the host and for the script. A signal is caught only while one of them wants it;
/// afterwards it gets back the action that it had before. None holds the loop.
class Signals {
 public:
  using HostHandler = std::function<void(bool script_listens)>;

  Signals(loop::Loop& loop, Poller& poller) : loop_(loop), poller_(poller) {}

  /// Returns 0, or libuv's error for a signal that cannot be caught. An empty handler removes the last one.
  int set_host_handler(int number, HostHandler handler);

  /// Returns the id of the signal's ledger entry, or libuv's error.
  std::int64_t listen(int number, std::function<void()> on_signal);
  void stop_listening(int number);

  /// Lets go of every signal.
  void close() { watches_.clear(); }

 private:
  struct Watch {
    ~Watch();

    UvHandle handle = new_uv_handle();
    std::optional<struct sigaction> previous_action;
    HostHandler host_handler;
    std::function<void()> script_handler;
    std::optional<loop::Ledger::Entry> entry;
  };

  int watch(int number);
  void release_if_unwanted(int number);
  void deliver(int number);

  loop::Loop& loop_;
  Poller& poller_;
  std::map<int, Watch> watches_;
};

/// Makes a write to a closed connection fail with EPIPE and not end the process, unless SIGPIPE already has an action.
void ignore_broken_pipes();

}  // namespace tickloop::io
