#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "io/address.hpp"
#include "io/wire.hpp"

namespace tickloop::io {

/// What is under way on a connection from a script to one of its own servers, under the simulated clock.
///
/// Nothing outside can answer on it, so time may jump. But the system may hold bytes back (Nagle's algorithm does so
/// for 40 ms), and a poll that finds nothing does not prove that nothing is coming. So both ends keep count here.
struct LoopbackTraffic {
  struct End {
    /// What the other end has written and this one has not read.
    std::int64_t unread = 0;
    /// Whether it will write no more, and whether it is gone altogether.
    bool finished = false;
    bool closed = false;
    /// Tells this end's stream, while there is one, that the other end did something.
    std::function<void()> on_change;
    /// Under a schedule, what the other end writes comes by this.
    std::shared_ptr<Wire> wire;

    void notify() const {
      if (on_change) on_change();
    }
  };

  Address client_address;
  bool in_backlog = true;
  End client;
  End server;
};

}  // namespace tickloop::io
