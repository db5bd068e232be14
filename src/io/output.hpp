#pragma once

#include <string_view>

namespace tickloop::io {

/// Writes all of `data`, waiting for a slow reader, so that nothing is left to lose when the script ends.
/// Returns 0, or the errno that stopped it.
/// A closed pipe is EPIPE, and never ends the process.
int write_all(int fd, std::string_view data);

}  // namespace tickloop::io
