#pragma once

#include <cstdint>

#include "io/handles.hpp"

namespace tickloop::io {

/// Returns the id of a handle that reads the process's standard input, or libuv's error. It is a Stream unless that is
/// a file. Descriptor 0 stays open, and keeps its flags.
std::int64_t open_standard_input(Handles& handles);

}  // namespace tickloop::io
