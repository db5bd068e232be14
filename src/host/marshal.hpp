#pragma once

// Copies values between the engine and the host's Value. Each needs a Scope, and may run script.

#include <span>

#include "engine/value.hpp"
#include "tickloop/value.hpp"

namespace tickloop::host {

class Host;

/// Throws ConversionError for what a Value cannot hold. `form` says which parts are wanted as more than plain data.
Value from_script(Host& host, engine::Value value, const detail::Form& form = {detail::Form::Kind::value});
/// Whether some part of it is a script's own object, array or promise, which a plain copy would not keep.
bool asks_for_references(const detail::Form& form);

engine::Value to_script(Host& host, const Value& value);
engine::Value to_script_array(Host& host, std::span<const Value> items);

}  // namespace tickloop::host
