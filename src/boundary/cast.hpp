#pragma once

// How each C++ type in a built-in's signature crosses to script, and what TypeScript calls it.
// tickloop/detail/bind.hpp says what a cast is. Nothing is coerced: a value of another type is a TypeError.

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "boundary/enums.hpp"
#include "engine/context.hpp"
#include "engine/views.hpp"
#include "tickloop/detail/bind.hpp"

namespace tickloop::boundary {

using detail::NamedTypes;

/// Throws ConversionError. `expected` completes "must be", as in "an array".
[[noreturn]] void refuse(engine::Value value, std::string_view expected);

/// Booleans, numbers and std::string. An integer must be whole and fit.
template <class T>
struct Cast : detail::PrimitiveCast<T> {};

template <class T>
engine::Value to_script(engine::Context& context, T&& value) {
  return {context, Cast<std::decay_t<T>>::to(context, std::forward<T>(value))};
}

/// For the parts of a value, whose casts do not outlast the conversion, so that they cannot be views.
template <class T>
T from_script(engine::Value value) {
  static_assert(!std::same_as<T, std::string_view>, "the view would dangle: use std::string");
  return Cast<T>().from(value);
}

/// Any value, as it is.
template <>
struct Cast<engine::Value> {
  static engine::Value from(engine::Value value) { return value; }
  static const OpaqueJSValue* to(engine::Context& /*context*/, engine::Value value) { return value.raw(); }
  static std::string name(NamedTypes& /*types*/) { return "unknown"; }
};

template <std::size_t Size>
struct Literal {
  constexpr Literal(const char (&characters)[Size]) { std::copy_n(characters, Size, text); }
  char text[Size]{};
};

/// A value that C++ only passes on or looks into, with a type that TypeScript alone checks: Typed<"Promise<unknown>">.
template <Literal TypeScript>
struct Typed : engine::Value {
  Typed(engine::Value value) : Value(value) {}
};

template <Literal TypeScript>
struct Cast<Typed<TypeScript>> : Cast<engine::Value> {
  static Typed<TypeScript> from(engine::Value value) { return value; }
  static std::string name(NamedTypes& /*types*/) { return TypeScript.text; }
};

/// A record's field that always has that text, and so tells the members of a union apart.
template <Literal Text>
struct Tag {};

template <Literal Text>
struct Cast<Tag<Text>> {
  static const OpaqueJSValue* to(engine::Context& context, Tag<Text> /*tag*/) {
    return detail::make_string(context, Text.text);
  }
  static std::string name(NamedTypes& /*types*/) { return '"' + std::string(Text.text) + '"'; }
};

/// The result of a function that ends the script.
struct Never {};

template <>
struct Cast<Never> {
  static const OpaqueJSValue* to(engine::Context& /*context*/, Never /*never*/) { return detail::make_undefined(); }
  static std::string name(NamedTypes& /*types*/) { return "never"; }
};

/// A string's own characters, with no copy.
template <>
struct Cast<engine::Text> {
  static bool accepts(engine::Value value) { return value.is_string(); }
  static engine::Text from(engine::Value value);
  static std::string name(NamedTypes& /*types*/) { return "string"; }
};

/// UTF-8, valid until script next runs. ASCII is not copied.
template <>
struct Cast<std::string_view> : detail::PrimitiveCast<std::string> {
  std::string_view from(engine::Value value);

 private:
  std::string encoded_;
};

/// Throws ConversionError unless the value is a view, and of that kind if one is given.
std::span<std::byte> read_view(engine::Value value, std::optional<engine::layout::Element> element = std::nullopt);

template <class Element>
struct TypedArray;
template <>
struct TypedArray<std::byte> {
  static constexpr std::optional<engine::layout::Element> kElement{};
  static constexpr const char* kName = "ArrayBufferView";
};
template <>
struct TypedArray<std::int32_t> {
  static constexpr auto kElement = engine::layout::Element::int32;
  static constexpr const char* kName = "Int32Array";
};
template <>
struct TypedArray<double> {
  static constexpr auto kElement = engine::layout::Element::float64;
  static constexpr const char* kName = "Float64Array";
};

/// A typed array's own memory, valid until script next runs. A span of bytes takes any typed array, or a DataView.
template <class Element>
struct Cast<std::span<Element>> {
  using Array = TypedArray<std::remove_const_t<Element>>;

  static bool accepts(engine::Value value) { return engine::view_of(value).has_value(); }
  static std::span<Element> from(engine::Value value) {
    const std::span<std::byte> bytes = read_view(value, Array::kElement);
    return {reinterpret_cast<Element*>(bytes.data()), bytes.size() / sizeof(Element)};
  }
  static std::string name(NamedTypes& /*types*/) { return Array::kName; }
};

/// As a parameter it is a copy, which a request may take to another thread.
using Bytes = std::vector<std::byte>;

template <>
struct Cast<Bytes> {
  static bool accepts(engine::Value value) { return engine::view_of(value).has_value(); }
  static Bytes from(engine::Value value);
  static const OpaqueJSValue* to(engine::Context& context, Bytes bytes) {
    return context.bytes(std::move(bytes)).raw();
  }
  static std::string name(NamedTypes& /*types*/) { return "Uint8Array"; }
};

/// A result that script gets as a new Uint8Array.
struct CopyOf {
  std::span<const std::byte> bytes;
};

template <>
struct Cast<CopyOf> {
  static const OpaqueJSValue* to(engine::Context& context, CopyOf copy) { return context.bytes(copy.bytes).raw(); }
  static std::string name(NamedTypes& /*types*/) { return "Uint8Array"; }
};

/// Empty for undefined or null. Script may leave such parameters off the end.
template <class Inner>
struct Cast<std::optional<Inner>> {
  std::optional<Inner> from(engine::Value value) {
    if (value.is_undefined() || value.is_null()) return std::nullopt;
    return inner_.from(value);
  }
  static const OpaqueJSValue* to(engine::Context& context, std::optional<Inner> value) {
    return value ? Cast<Inner>::to(context, std::move(*value)) : detail::make_undefined();
  }
  static std::string name(NamedTypes& types) { return Cast<Inner>::name(types) + " | undefined"; }

 private:
  Cast<Inner> inner_;
};

/// A union. As a parameter, it is the first choice whose cast accepts the value, or else the last.
template <class First, class... Others>
struct Cast<std::variant<First, Others...>> {
  using Variant = std::variant<First, Others...>;

  Variant from(engine::Value value) {
    if constexpr (sizeof...(Others) > 0) {
      if (!Cast<First>::accepts(value)) {
        return std::visit([](auto&& other) { return Variant(std::forward<decltype(other)>(other)); },
                          others_.from(value));
      }
    }
    return Variant(std::in_place_index<0>, first_.from(value));
  }
  static const OpaqueJSValue* to(engine::Context& context, Variant value) {
    return std::visit([&](auto& choice) { return to_script(context, std::move(choice)).raw(); }, value);
  }
  static std::string name(NamedTypes& types) {
    return (Cast<First>::name(types) + ... + (" | " + Cast<Others>::name(types)));
  }

 private:
  Cast<First> first_;
  std::conditional_t<sizeof...(Others) == 0, std::monostate, Cast<std::variant<Others...>>> others_;
};

/// A result, or libuv's error, which is negative.
template <class Result>
using OrError = std::variant<Result, int>;

std::size_t read_enumerator(engine::Value value, std::span<const std::string_view> names);
std::string union_of_names(std::span<const std::string_view> names);

/// A member of an enumeration crosses as its name. For a hot path, see Binding::enumeration().
template <class Enum>
  requires std::is_enum_v<Enum>
struct Cast<Enum> {
  static Enum from(engine::Value value) { return static_cast<Enum>(read_enumerator(value, kEnumeratorNames<Enum>)); }
  static const OpaqueJSValue* to(engine::Context& context, Enum member) {
    return detail::make_string(context, kEnumeratorNames<Enum>.at(static_cast<std::size_t>(member)));
  }
  static std::string name(NamedTypes& /*types*/) { return union_of_names(kEnumeratorNames<Enum>); }
};

}  // namespace tickloop::boundary
