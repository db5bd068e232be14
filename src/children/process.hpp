#pragma once

#include <string>

#include "children/child.hpp"
#include "io/handles.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::children {

/// A child that runs beside the script. It holds the loop while it is referenced, and keeps the simulated clock to real
/// speed in any case. Closing the handle does not end the child.
class Process final : public io::Handle {
 public:
  /// The two members of an Ending. The child has been reaped by then.
  static constexpr io::Notice<int, int> kExited{"exited"};

  /// Throws std::system_error if the child cannot be watched.
  Process(io::Handles& handles, Child child, std::string command);

  /// Returns 0 or libuv's error.
  int kill(int signal) { return child_.kill(signal); }

 private:
  void release() override { watch_.reset(); }
  void on_readable();

  Child child_;
  io::UvHandle watch_ = io::new_uv_handle();
};

/// Makes a Stream of the parent's end of a child's pipe, or the child's end of its parent's, and takes that over.
io::HandleId open_pipe(io::Handles& handles, int fd, std::string label);

}  // namespace tickloop::children
