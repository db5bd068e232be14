#pragma once

#include "engine/views.hpp"

namespace tickloop::engine {

/// A string that holds a copy of the characters. Throws NativeError if there are too many.
Value new_string(Context& context, Text text);

}  // namespace tickloop::engine
