#pragma once

// The names of an enumeration's members, as the compiler knows them, so that script's need not be written again.

#include <array>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tickloop::boundary {

/// Members with a greater value go unseen.
inline constexpr std::size_t kEnumeratorRange = 32;

/// Empty if no member has that value, which the compiler then prints as a cast: "... Member = (Colour)7]".
template <auto Member>
constexpr auto enumerator_name() {
  const std::string_view function = __PRETTY_FUNCTION__;
  const std::size_t start = function.find_last_of(" :)") + 1;
  const std::string_view name = function.substr(start, function.size() - 1 - start);
  return name.front() >= '0' && name.front() <= '9' ? std::string_view() : name;
}

/// By value. The enumeration must be scoped, or have a fixed underlying type.
template <class Enum>
inline constexpr auto kEnumeratorNames = []<std::size_t... Values>(std::index_sequence<Values...>) {
  return std::array{enumerator_name<static_cast<Enum>(Values)>()...};
}(std::make_index_sequence<kEnumeratorRange>());

}  // namespace tickloop::boundary
