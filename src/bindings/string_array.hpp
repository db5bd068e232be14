#pragma once

#include <string>
#include <vector>

#include "engine/context.hpp"

namespace tickloop::bindings {

inline engine::Value string_array(engine::Context& context, const std::vector<std::string>& strings) {
  const engine::Value array = context.array();
  for (std::size_t index = 0; index < strings.size(); ++index) {
    array.set_at(index, context.from(strings[index]));
  }
  return array;
}

}  // namespace tickloop::bindings
