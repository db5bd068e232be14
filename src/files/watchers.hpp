#pragma once

#include <vector>

#include "files/place.hpp"
#include "io/handles.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::files {

/// What fs.watch() opens. The kernel queues an event within the call that causes it, and the loop polls before the
/// simulated clock moves, so a script sees its own changes before time jumps.
class Watcher final : public io::Handle {
 public:
  /// Whether an entry came or went, and its name.
  static constexpr io::Notice<bool, std::vector<std::byte>> kChanged{"changed"};

  /// Throws Failure.
  Watcher(io::Handles& handles, const Path& path);

 private:
  void release() override { uv_.reset(); }
  void on_event(std::string_view name, int events);

  io::UvHandle uv_ = io::new_uv_handle();
  /// What to call the watched file itself, where libuv cannot tell.
  std::string own_name_;
  bool is_folder_ = true;
};

/// What fs.watchFile() holds the loop with. Script does the polling, on its own clock.
class PollingWatcher final : public io::Handle {
 public:
  PollingWatcher(io::Handles& handles, const std::string& path);

 private:
  void release() override {}
};

}  // namespace tickloop::files
