#pragma once

#include <string>

namespace tickloop::cli {

/// The source that `tickloop -` runs. Throws std::runtime_error if it cannot be read, or as soon as it passes the limit
/// on a source's size: the input may never end.
std::string read_source_from_standard_input();

}  // namespace tickloop::cli
