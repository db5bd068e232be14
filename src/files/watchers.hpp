#pragma once

#include <map>
#include <vector>

#include "files/place.hpp"
#include "io/handles.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::files {

/// What fs.watch() and fs.watchFile() open: one entry in the ledger, for any number of watched files and folders.
///
/// The kernel queues an event within the call that causes it, and the loop polls before the simulated clock moves, so
/// a script sees its own changes before time jumps.
class Watcher final : public io::Handle {
 public:
  /// Which watch it is, whether an entry came or went, and the entry's name.
  static constexpr io::Notice<int, bool, std::vector<std::byte>> kChanged{"changed"};

  /// Begins with a watch on the path, whose key is 0. Throws Failure.
  Watcher(io::Handles& handles, const Path& path);
  /// Begins with none, for fs.watchFile(). Script does the polling, on its own clock.
  Watcher(io::Handles& handles, const std::string& polled);

  /// It takes the place of any watch with that key, and no event is lost in between. Throws Failure.
  void add(int key, const Path& path);
  void remove(int key) { watches_.erase(key); }

 private:
  struct Watch {
    Watcher* owner;
    int key;
    io::UvHandle uv = io::new_uv_handle();
    /// What to call the watched file itself, where libuv cannot tell.
    std::string own_name;
    bool is_folder = true;
  };

  void release() override { watches_.clear(); }
  void on_event(const Watch& watch, std::string_view name, int events);

  std::map<int, std::unique_ptr<Watch>> watches_;
};

}  // namespace tickloop::files
