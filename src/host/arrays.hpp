#pragma once

// Typed arrays that are not copied: the host's, which script shares, and script's, which the host views.

#include <optional>
#include <string>

#include "engine/value.hpp"
#include "tickloop/value.hpp"

namespace tickloop::host {

class Host;

/// As in "Float32Array".
std::string_view typed_array_name(detail::Element element);
/// As in "an Int32Array".
std::string a_typed_array_of(detail::Element element);
/// The element of a value of Kind::typed_array.
detail::Element element_in(const Value& array);

/// Empty unless the value is a SharedArray.
std::optional<Value> find_shared_array(Host& host, engine::Value value);
[[noreturn]] void refuse_as_shared_array(engine::Value value, detail::Element element);

}  // namespace tickloop::host
