#pragma once

// What the library knows of a host's C++ type once the templates are gone.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace tickloop::detail {

/// The kinds of typed array. `byte` stands for any of them.
enum class Element : std::uint8_t { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64, byte };

/// The shape of a type. It tells a copy from script what to make of each part, and declarations() what to call it.
/// The address of a class's or an enumeration's Form stands for that type.
struct Form {
  enum class Kind : std::uint8_t {
    value,   ///< tickloop::Value.
    custom,  ///< It has a Convert of the host's.
    nothing,
    boolean,
    number,
    string,
    bytes,
    bigint,
    enumeration,
    instance,
    typed_array,
    shared_array,
    script_object,
    function,  ///< Its parts are the result and then the parameters, if those are known.
    promise,   ///< Its part is the result.
    optional,  ///< Empty is undefined.
    nullable,  ///< Empty is null.
    list,
    tuple,
    record,
    choice,
  };

  Kind kind;
  std::span<const Form* const> parts = {};
  /// What C++ calls a class or an enumeration, or what TypeScript calls a custom type.
  std::string_view name = {};
  /// The length that a list must have.
  std::size_t length = std::dynamic_extent;
  Element element = Element::byte;
};

template <class T>
constexpr auto type_name() {
  const std::string_view function = __PRETTY_FUNCTION__;  // It ends in "T = name]".
  const std::size_t start = function.find("T = ") + 4;
  return function.substr(start, function.size() - 1 - start);
}

template <class T>
inline constexpr Form kOwnForm{.kind = std::is_enum_v<T> ? Form::Kind::enumeration : Form::Kind::instance,
                               .name = type_name<T>()};

template <class T>
constexpr const Form* form_of();

/// A base that gives a Convert its Form.
template <Form::Kind kind, class... Parts>
struct Formed {
  static constexpr std::array<const Form*, sizeof...(Parts)> kParts{form_of<Parts>()...};
  static constexpr Form kForm{.kind = kind, .parts = kParts};
  static constexpr const Form* form() { return &kForm; }
};

template <class T>
concept ArrayElement = (std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8) ||
                       std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, std::byte>;

template <ArrayElement T>
constexpr Element element_of() {
  if (std::is_same_v<T, std::byte>) return Element::byte;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Element::float32 : Element::float64;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? Element::int8 : Element::uint8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? Element::int16 : Element::uint16;
  if (sizeof(T) == 4) return std::is_signed_v<T> ? Element::int32 : Element::uint32;
  return std::is_signed_v<T> ? Element::int64 : Element::uint64;
}

template <Form::Kind kind, class T>
struct ArrayFormed {
  static constexpr Form kForm{.kind = kind, .element = element_of<T>()};
  static constexpr const Form* form() { return &kForm; }
};

}  // namespace tickloop::detail
