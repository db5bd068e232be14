#pragma once

// Conversions for the standard library's types. docs/embedding.md has the table.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include "tickloop/detail/bind.hpp"
#include "tickloop/value.hpp"

namespace tickloop {

namespace detail {

/// Marks the conversions that do just what their PrimitiveCast does, so that a call need not go through a Value.
struct ConvertPrimitive {};

template <class Map>
struct ConvertMap {
  static Map from(const Value& value) {
    Map map;
    for (const auto& [key, member] : value.object()) {
      map.emplace(key, member.template as_part<typename Map::mapped_type>(key));
    }
    return map;
  }
  static Value to(const Map& map) { return Value::Object(map.begin(), map.end()); }
};

}  // namespace detail

template <>
struct Convert<Value> {
  static Value from(const Value& value) { return value; }
};

template <>
struct Convert<bool> : detail::ConvertPrimitive {
  static bool from(const Value& value) { return value.boolean(); }
};

template <>
struct Convert<double> : detail::ConvertPrimitive {
  static double from(const Value& value) { return value.number(); }
};

template <std::floating_point Number>
struct Convert<Number> : detail::ConvertPrimitive {
  static Number from(const Value& value) { return static_cast<Number>(value.number()); }
  static Value to(Number number) { return static_cast<double>(number); }
};

template <std::integral Integer>
struct Convert<Integer> : detail::ConvertPrimitive {
  static Integer from(const Value& value) { return static_cast<Integer>(detail::checked_as<Integer>(value.number())); }
  static Value to(Integer integer) { return detail::checked_as<Integer>(static_cast<double>(integer)); }
};

template <>
struct Convert<std::string> : detail::ConvertPrimitive {
  static std::string from(const Value& value) { return value.string(); }
};

template <>
struct Convert<std::string_view> {
  static std::string_view from(const Value& value) { return value.string(); }
  static Value to(std::string_view text) { return std::string(text); }
};

template <>
struct Convert<Value::Bytes> {
  static Value::Bytes from(const Value& value) { return value.bytes(); }
};

template <>
struct Convert<Value::Object> {
  static Value::Object from(const Value& value) { return value.object(); }
};

template <>
struct Convert<std::span<const std::byte>> {
  static std::span<const std::byte> from(const Value& value) { return value.bytes(); }
  static Value to(std::span<const std::byte> bytes) { return Value::Bytes(bytes.begin(), bytes.end()); }
};

template <>
struct Convert<std::vector<std::uint8_t>> {
  static std::vector<std::uint8_t> from(const Value& value) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(value.bytes().data());
    return {first, first + value.bytes().size()};
  }
  static Value to(const std::vector<std::uint8_t>& bytes) { return std::as_bytes(std::span(bytes)); }
};

template <class Inner>
struct Convert<std::optional<Inner>> {
  static std::optional<Inner> from(const Value& value) {
    if (value.empty()) return std::nullopt;
    return value.as<Inner>();
  }
  static Value to(const std::optional<Inner>& optional) { return optional ? Value(*optional) : Value(); }
};

template <class Item>
struct Convert<std::vector<Item>> {
  static std::vector<Item> from(const Value& value) {
    std::vector<Item> items;
    items.reserve(value.array().size());
    for (const Value& item : value.array()) {
      items.push_back(item.as_part<Item>(items.size()));
    }
    return items;
  }
  static Value to(const std::vector<Item>& items) { return Value::Array(items.begin(), items.end()); }
};

template <class Member, class... Rest>
struct Convert<std::map<std::string, Member, Rest...>> : detail::ConvertMap<std::map<std::string, Member, Rest...>> {};

template <class Member, class... Rest>
struct Convert<std::unordered_map<std::string, Member, Rest...>>
    : detail::ConvertMap<std::unordered_map<std::string, Member, Rest...>> {};

}  // namespace tickloop
