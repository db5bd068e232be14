#pragma once

// Conversions for the standard library's types. docs/host-objects.md has the table.

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>

#include "tickloop/detail/bind.hpp"
#include "tickloop/value.hpp"

namespace tickloop {

namespace detail {

/// Marks the conversions that do just what their PrimitiveCast does, so that a call need not go through a Value.
struct ConvertPrimitive {};
template <Form::Kind kind>
struct Primitive : ConvertPrimitive, Formed<kind> {};

/// Whether no Convert of the host's takes the place of tickloop's.
template <class T>
concept ByDefault = std::is_base_of_v<DefaultConvert<T>, Convert<T>>;

template <class T>
concept HasSignature = requires { typename TypesOf<T>; };
/// A lambda or a pointer to a function, as opposed to a class that happens to have an operator().
template <class T>
concept PlainFunction =
    HasSignature<T> && (std::is_pointer_v<T> || type_name<T>().find("lambda") != std::string_view::npos);

template <class T>
inline constexpr bool kIsUniquePtr = false;
template <class T, class Deleter>
inline constexpr bool kIsUniquePtr<std::unique_ptr<T, Deleter>> = true;

template <class Result, class... Parameters>
constexpr const Form* function_form(Types<Result, Parameters...> /*types*/) {
  return Formed<Form::Kind::function, Result, Parameters...>::form();
}

template <class T>
inline constexpr Form kCustomForm{.kind = Form::Kind::custom, .name = Convert<T>::typescript};

template <class T>
constexpr const Form* form_of() {
  using Plain = std::decay_t<T>;
  if constexpr (std::is_void_v<T>) {
    return Formed<Form::Kind::nothing>::form();
  } else if constexpr (requires { Convert<Plain>::typescript; }) {
    return &kCustomForm<Plain>;
  } else if constexpr (requires { Convert<Plain>::form(); }) {
    return Convert<Plain>::form();
  } else if constexpr (OneOf<Plain, const char*, char*>) {
    return Formed<Form::Kind::string>::form();
  } else if constexpr (HasFrom<Plain> || std::is_constructible_v<Value, const Plain&>) {
    return Formed<Form::Kind::custom>::form();
  } else if constexpr (kIsUniquePtr<Plain>) {
    return &kOwnForm<std::remove_const_t<typename Plain::element_type>>;
  } else if constexpr (PlainFunction<Plain>) {
    return function_form(TypesOf<Plain>());
  } else {
    return &kOwnForm<Plain>;
  }
}

/// Whether a T points into the Value that it came from, and so must not outlive it. What a Convert of the host's
/// returns is the host's to judge.
template <class T>
inline constexpr bool kIsView = std::same_as<T, std::string_view>;

template <class T>
concept ConvertedHere = requires { Convert<T>::form(); };
template <class Whole, class... Parts>
concept HoldsView = (kIsView<std::remove_const_t<Parts>> || ...) && ConvertedHere<Whole>;

template <class T>
inline constexpr bool kIsView<T*> = ConvertedHere<T*>;
template <class T, std::size_t Length>
inline constexpr bool kIsView<std::span<T, Length>> = ConvertedHere<std::span<T, Length>>;
template <class T, std::size_t Length>
inline constexpr bool kIsView<std::array<T, Length>> = HoldsView<std::array<T, Length>, T>;
template <class T>
inline constexpr bool kIsView<std::optional<T>> = HoldsView<std::optional<T>, T>;
template <class T>
inline constexpr bool kIsView<std::vector<T>> = HoldsView<std::vector<T>, T>;
template <class... Parts>
inline constexpr bool kIsView<std::tuple<Parts...>> = HoldsView<std::tuple<Parts...>, Parts...>;
template <class First, class Second>
inline constexpr bool kIsView<std::pair<First, Second>> = HoldsView<std::pair<First, Second>, First, Second>;
template <class... Parts>
inline constexpr bool kIsView<std::variant<Parts...>> = HoldsView<std::variant<Parts...>, Parts...>;
template <class T, class... Rest>
inline constexpr bool kIsView<std::map<std::string, T, Rest...>> = HoldsView<std::map<std::string, T, Rest...>, T>;
template <class T, class... Rest>
inline constexpr bool kIsView<std::unordered_map<std::string, T, Rest...>> =
    HoldsView<std::unordered_map<std::string, T, Rest...>, T>;

/// In detail/host_cast.hpp.
template <class Callable>
Value function_value(Callable callable);

/// Value's constructors, and what would be too much to do implicitly: it wraps a lambda, and moves or copies an object
/// of a bound class.
template <class T>
Value to_value(T&& value) {
  using Plain = std::decay_t<T>;
  if constexpr (ByDefault<Plain> && HasTo<Plain>) {
    return Convert<Plain>::to(std::forward<T>(value));
  } else if constexpr (std::is_constructible_v<Value, T>) {
    return Value(std::forward<T>(value));
  } else if constexpr (PlainFunction<Plain>) {
    return function_value<Plain>(std::forward<T>(value));
  } else if constexpr (kIsUniquePtr<Plain> && !std::is_lvalue_reference_v<T>) {
    const Pointer object = pointer_to(value.get());
    return make_instance(object, Hold::shared, std::shared_ptr<typename Plain::element_type>(std::forward<T>(value)));
  } else {
    require_bound_class<Plain>();
    if constexpr (std::is_class_v<Plain> && std::is_constructible_v<Plain, T>) {
      return to_value(std::make_shared<Plain>(std::forward<T>(value)));
    } else {
      static_assert(
          !kIsBoundClass<Plain> && !requires { is_bound_here(ClassTag<Plain>()); },
          "this class cannot be copied: pass a std::shared_ptr");
      return {};
    }
  }
}

/// An object that the host keeps to itself. One that knows its owner needs no loan.
template <class T>
Value refer_to(T* object, Hold hold) {
  std::shared_ptr<const void> owner = owner_of(object);
  if (owner) hold = Hold::weak;
  return make_instance(pointer_to(object), hold, std::move(owner));
}

template <class Items>
Value to_array(const Items& items) {
  Value::Array array;
  array.reserve(items.size());
  for (const auto& item : items) {
    array.push_back(to_value(item));
  }
  return array;
}

template <class Map>
struct ConvertMap : Formed<Form::Kind::record, typename Map::mapped_type> {
  static Map from(const Value& value) {
    Map map;
    for (const auto& [key, member] : value.object()) {
      map.emplace(key, member.template as_part<typename Map::mapped_type>(key));
    }
    return map;
  }
  static Value to(const Map& map) {
    Value::Object members;
    members.reserve(map.size());
    for (const auto& [key, member] : map) {
      members.emplace_back(key, to_value(member));
    }
    return members;
  }
};

}  // namespace detail

template <>
struct Convert<Value> : detail::Formed<detail::Form::Kind::value> {
  static Value from(const Value& value) { return value; }
};

template <>
struct Convert<bool> : detail::Primitive<detail::Form::Kind::boolean> {
  static bool from(const Value& value) { return value.boolean(); }
};

template <>
struct Convert<double> : detail::Primitive<detail::Form::Kind::number> {
  static double from(const Value& value) { return value.number(); }
};

template <std::floating_point Number>
struct Convert<Number> : detail::Primitive<detail::Form::Kind::number> {
  static Number from(const Value& value) { return static_cast<Number>(value.number()); }
  static Value to(Number number) { return static_cast<double>(number); }
};

template <std::integral Integer>
struct Convert<Integer> : detail::Primitive<detail::Form::Kind::number> {
  static Integer from(const Value& value) { return static_cast<Integer>(detail::checked_as<Integer>(value.number())); }
  static Value to(Integer integer) { return detail::checked_as<Integer>(static_cast<double>(integer)); }
};

template <>
struct Convert<std::string> : detail::Primitive<detail::Form::Kind::string> {
  static std::string from(const Value& value) { return value.string(); }
};

template <>
struct Convert<std::string_view> : detail::Formed<detail::Form::Kind::string> {
  static std::string_view from(const Value& value) { return value.string(); }
  static Value to(std::string_view text) { return std::string(text); }
};

template <>
struct Convert<Value::Bytes> : detail::Formed<detail::Form::Kind::bytes> {
  static Value::Bytes from(const Value& value) { return value.bytes(); }
};

template <>
struct Convert<Value::Object> : detail::Formed<detail::Form::Kind::record, Value> {
  static Value::Object from(const Value& value) { return value.object(); }
};

template <>
struct Convert<std::span<const std::byte>> : detail::Formed<detail::Form::Kind::bytes> {
  static std::span<const std::byte> from(const Value& value) { return value.bytes(); }
  static Value to(std::span<const std::byte> bytes) { return Value::Bytes(bytes.begin(), bytes.end()); }
};

template <>
struct Convert<std::vector<std::uint8_t>> : detail::Formed<detail::Form::Kind::bytes> {
  static std::vector<std::uint8_t> from(const Value& value) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(value.bytes().data());
    return {first, first + value.bytes().size()};
  }
  static Value to(const std::vector<std::uint8_t>& bytes) { return std::as_bytes(std::span(bytes)); }
};

template <class Inner>
struct Convert<std::optional<Inner>> : detail::Formed<detail::Form::Kind::optional, Inner> {
  static std::optional<Inner> from(const Value& value) {
    if (value.empty()) return std::nullopt;
    return value.as<Inner>();
  }
  static Value to(const std::optional<Inner>& optional) { return optional ? detail::to_value(*optional) : Value(); }
};

template <class Item>
struct Convert<std::vector<Item>> : detail::Formed<detail::Form::Kind::list, Item> {
  static std::vector<Item> from(const Value& value) {
    std::vector<Item> items;
    items.reserve(value.array().size());
    for (const Value& item : value.array()) {
      items.push_back(item.as_part<Item>(items.size()));
    }
    return items;
  }
  static Value to(const std::vector<Item>& items) { return detail::to_array(items); }
};

template <class Member, class... Rest>
struct Convert<std::map<std::string, Member, Rest...>> : detail::ConvertMap<std::map<std::string, Member, Rest...>> {};

template <class Member, class... Rest>
struct Convert<std::unordered_map<std::string, Member, Rest...>>
    : detail::ConvertMap<std::unordered_map<std::string, Member, Rest...>> {};

/// A 64-bit integer that script sees as a BigInt, and so with all of its digits.
template <class Integer>
struct BigInt {
  BigInt(Integer integer = 0) : value(integer) {}
  operator Integer() const { return value; }

  Integer value;
};

using BigInt64 = BigInt<std::int64_t>;
using BigUint64 = BigInt<std::uint64_t>;

namespace detail {

// Each of the readers throws ConversionError.
Value make_bigint(std::uint64_t bits, bool is_signed);
std::uint64_t read_bigint(const Value& value, bool is_signed);
const Value::Array& read_tuple(const Value& value, std::size_t length);
/// How many ticks there are in that many milliseconds: the nearest whole number, if the range is given.
double read_ticks(const Value& value, double milliseconds_per_tick);
double read_ticks(const Value& value, double milliseconds_per_tick, double lowest, double highest);
/// Calls `take` with the index of each of the choices that the value could be, and the value as that choice sees it,
/// until one does not throw.
void read_choice(const Value& value, const Form& choices, const std::function<void(std::size_t, const Value&)>& take);

template <class Integer>
struct DefaultConvert<BigInt<Integer>> : Formed<Form::Kind::bigint> {
  static_assert(std::integral<Integer> && sizeof(Integer) == 8, "use tickloop::BigInt64 or tickloop::BigUint64");

  static BigInt<Integer> from(const Value& value) {
    return static_cast<Integer>(read_bigint(value, std::is_signed_v<Integer>));
  }
  static Value to(BigInt<Integer> integer) {
    return make_bigint(static_cast<std::uint64_t>(integer.value), std::is_signed_v<Integer>);
  }
};

template <class Enum>
  requires std::is_enum_v<Enum>
struct DefaultConvert<Enum> {
  using Integer = std::underlying_type_t<Enum>;

  static constexpr const Form* form() { return &kOwnForm<Enum>; }
  static Enum from(const Value& value) {
    return static_cast<Enum>(static_cast<Integer>(checked_as<Integer>(value.number())));
  }
  static Value to(Enum member) { return checked_as<Integer>(static_cast<double>(static_cast<Integer>(member))); }
};

template <class Count, class Period>
struct DefaultConvert<std::chrono::duration<Count, Period>> : Formed<Form::Kind::number> {
  using Duration = std::chrono::duration<Count, Period>;
  using Milliseconds = std::chrono::duration<double, std::milli>;

  static Duration from(const Value& value) {
    constexpr double kTick = Milliseconds(Duration(1)).count();
    if constexpr (std::is_integral_v<Count>) {
      using Range = std::numeric_limits<Count>;
      return Duration(static_cast<Count>(
          read_ticks(value, kTick, static_cast<double>(Range::min()), static_cast<double>(Range::max()))));
    } else {
      return Duration(static_cast<Count>(read_ticks(value, kTick)));
    }
  }
  static Value to(Duration duration) { return Milliseconds(duration).count(); }
};

template <class Item, std::size_t Length>
struct DefaultConvert<std::array<Item, Length>> {
  static constexpr Form kForm{
      .kind = Form::Kind::list, .parts = Formed<Form::Kind::list, Item>::kParts, .length = Length};
  static constexpr const Form* form() { return &kForm; }

  static std::array<Item, Length> from(const Value& value) {
    const Value::Array& items = read_tuple(value, Length);
    if constexpr (std::is_trivial_v<Item>) {
      std::array<Item, Length> array{};
      for (std::size_t index = 0; index < Length; ++index) {
        array[index] = items[index].as_part<Item>(index);
      }
      return array;
    } else {
      return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array<Item, Length>{items[Index].template as_part<Item>(Index)...};
      }(std::make_index_sequence<Length>());
    }
  }
  static Value to(const std::array<Item, Length>& items) { return to_array(items); }
};

template <class Tuple, class... Items>
struct ConvertTuple : Formed<Form::Kind::tuple, Items...> {
  static Tuple from(const Value& value) {
    const Value::Array& items = read_tuple(value, sizeof...(Items));
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return Tuple{items[Index].template as_part<std::remove_const_t<Items>>(Index)...};
    }(std::index_sequence_for<Items...>());
  }
  static Value to(const Tuple& tuple) {
    Value::Array array;
    std::apply([&](const auto&... items) { (array.push_back(to_value(items)), ...); }, tuple);
    return array;
  }
};

template <class... Items>
struct DefaultConvert<std::tuple<Items...>> : ConvertTuple<std::tuple<Items...>, Items...> {};
template <class First, class Second>
struct DefaultConvert<std::pair<First, Second>> : ConvertTuple<std::pair<First, Second>, First, Second> {};

template <>
struct DefaultConvert<std::monostate> : Formed<Form::Kind::nothing> {
  static std::monostate from(const Value& value);
  static Value to(std::monostate /*nothing*/) { return {}; }
};

template <class... Choices>
struct DefaultConvert<std::variant<Choices...>> : Formed<Form::Kind::choice, Choices...> {
  using Variant = std::variant<Choices...>;

  static Variant from(const Value& value) {
    std::optional<Variant> variant;
    read_choice(value, *form_of<Variant>(), [&](std::size_t chosen, const Value& seen) {
      [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        ((Index == chosen ? void(variant.emplace(std::in_place_index<Index>, seen.as<Choices>())) : void()), ...);
      }(std::index_sequence_for<Choices...>());
    });
    return std::move(*variant);
  }
  static Value to(const Variant& variant) {
    return std::visit([](const auto& choice) { return to_value(choice); }, variant);
  }
};

template <class T>
  requires std::is_class_v<T>
struct DefaultConvert<std::shared_ptr<T>> {
  static constexpr const Form* form() { return &kOwnForm<std::remove_const_t<T>>; }
  static std::shared_ptr<T> from(const Value& value) {
    return std::static_pointer_cast<T>(read_instance(value, wanted<T>(true)));
  }
  static Value to(std::shared_ptr<T> object) {
    const Pointer pointer = pointer_to(object.get());
    return make_instance(pointer, Hold::shared, std::move(object));
  }
};

template <class T>
  requires std::is_class_v<T>
struct DefaultConvert<std::weak_ptr<T>> {
  static constexpr const Form* form() { return &kOwnForm<std::remove_const_t<T>>; }
  static std::weak_ptr<T> from(const Value& value) { return DefaultConvert<std::shared_ptr<T>>::from(value); }
  static Value to(const std::weak_ptr<T>& object) {
    const std::shared_ptr<T> owner = object.lock();
    return make_instance(pointer_to(owner.get()), Hold::weak, owner);
  }
};

template <class T>
  requires std::is_class_v<T>
struct DefaultConvert<T*> {
  static constexpr std::array kParts{&kOwnForm<std::remove_const_t<T>>};
  static constexpr Form kForm{.kind = Form::Kind::nullable, .parts = kParts};
  static constexpr const Form* form() { return &kForm; }

  static T* from(const Value& value) {
    return value.empty() ? nullptr : static_cast<T*>(read_instance(value, wanted<T>(false)).get());
  }
  static Value to(T* object) { return refer_to(object, Hold::none); }
};

}  // namespace detail
}  // namespace tickloop
