#pragma once

#include <cstddef>

namespace tickloop {

/// The most bytes that a script's source may have. A larger one is refused with ERR_SOURCE_TOO_LARGE.
inline constexpr std::size_t kMaxSourceSize = std::size_t{64} * 1024 * 1024;

}  // namespace tickloop
