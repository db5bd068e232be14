#pragma once

// Copies values between the engine and the host's Value. Each needs a Scope, and may run script.

#include <span>

#include "engine/value.hpp"
#include "tickloop/value.hpp"

namespace tickloop::host {

class Host;

/// Throws ConversionError for what a Value cannot hold.
Value from_script(Host& host, engine::Value value);

engine::Value to_script(Host& host, const Value& value);
engine::Value to_script_array(Host& host, std::span<const Value> items);

}  // namespace tickloop::host
