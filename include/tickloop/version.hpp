#pragma once

#include <string_view>

namespace tickloop {

/// The library's version, such as "1.2.3".
std::string_view version();

}  // namespace tickloop
