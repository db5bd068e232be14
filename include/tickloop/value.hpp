#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "tickloop/detail/instance.hpp"

namespace tickloop {

namespace host {
struct Foreign;
class KeptValue;
class Settler;
}  // namespace host

namespace detail {
template <class T, class... Choices>
concept OneOf = (std::same_as<T, Choices> || ...);

/// The conversions that give way to any specialisation of Convert, even a partial one.
template <class T>
struct DefaultConvert {};
}  // namespace detail

class Value;

/// How a C++ type crosses to script and back. tickloop/convert.hpp covers the standard types. For one of your own,
/// specialise this with `static T from(const Value&)`, `static Value to(const T&)`, or both. Add
/// `static constexpr auto typescript = "..."` to give it a type other than `any` in Runtime::declarations().
template <class T>
struct Convert : detail::DefaultConvert<T> {};

namespace detail {
template <class T>
concept HasFrom = requires { &Convert<T>::from; };
template <class T>
concept HasTo = requires { &Convert<T>::to; };
}  // namespace detail

/// A value is not of the type asked for. Script sees it as a TypeError.
class ConversionError : public std::invalid_argument {
 public:
  /// The two complete "must be ..., not ...", as in "a number" and "a string".
  ConversionError(std::string_view expected, std::string_view actual);

  /// The same error, as seen from the array or object that holds the value.
  [[nodiscard]] ConversionError within(std::size_t index) const;
  [[nodiscard]] ConversionError within(std::string_view key) const;
  /// A sentence such as "`subject` at [2].x must be a number, not a string".
  [[nodiscard]] std::string about(std::string_view subject) const;

 private:
  ConversionError(const ConversionError& inner, const std::string& step);

  std::string path_;
  std::string complaint_;
};

/// A copy of a script's value: what JSON can hold, and bytes, functions, promises and the host's own objects. It is
/// plain data, which any thread may use and which may outlive its runtime.
class Value {
 public:
  enum class Kind {
    undefined,
    null,
    boolean,
    number,
    string,
    bytes,
    array,
    object,
    function,
    promise,
    instance,       ///< An object of a class that Module::type() has bound.
    bigint,         ///< Only where a BigInt or a type of your own is asked for.
    typed_array,    ///< Only where a SharedArray is.
    script_object,  ///< Only where a ScriptObject is.
  };

  using Bytes = std::vector<std::byte>;
  using Array = std::vector<Value>;
  /// In the order of the script's own keys.
  using Object = std::vector<std::pair<std::string, Value>>;

  Value() = default;
  Value(std::nullptr_t) : data_(nullptr) {}
  Value(std::same_as<bool> auto boolean) : data_(boolean) {}
  Value(std::same_as<double> auto number) : data_(number) {}
  Value(const char* text) : data_(text != nullptr ? Data(std::string(text)) : Data(nullptr)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(Bytes bytes) : data_(std::move(bytes)) {}
  Value(Array items) : data_(std::move(items)) {}
  Value(Object members) : data_(std::move(members)) {}
  template <class T>
    requires(!detail::OneOf<T, Value, bool, double, std::string, Bytes, Array, Object> && detail::HasTo<T>)
  Value(const T& value) : Value(Convert<T>::to(value)) {}

  [[nodiscard]] Kind kind() const {
    return data_.index() < kForeign ? static_cast<Kind>(data_.index()) : foreign_kind();
  }
  /// Whether this is null or undefined.
  [[nodiscard]] bool empty() const { return kind() <= Kind::null; }

  /// Throws ConversionError unless the value is a T already: nothing is coerced. A view points into this value.
  template <class T>
  [[nodiscard]] T as() const {
    if constexpr (detail::HasFrom<T>) {
      return Convert<T>::from(*this);
    } else {
      detail::require_bound_class<T>();
      if constexpr (std::is_class_v<T> && std::is_copy_constructible_v<T>) {
        return *static_cast<const T*>(detail::read_instance(*this, detail::wanted<const T>(false)).get());
      } else {
        static_assert(
            !kIsBoundClass<T> && !requires { is_bound_here(detail::ClassTag<T>()); },
            "this class cannot be copied: take a reference or a std::shared_ptr");
        return detail::refused<T>();
      }
    }
  }

  /// An object's member, which is undefined if it is missing. Throws ConversionError.
  template <class T = Value>
  [[nodiscard]] T get(std::string_view key) const {
    return member(key).template as_part<T>(key);
  }

  /// as(), for a value that stands at that index or key of another, which an error then names.
  template <class T>
  [[nodiscard]] T as_part(const auto& place) const {
    try {
      return as<T>();
    } catch (const ConversionError& error) {
      throw error.within(place);
    }
  }

  /// The contents, without a copy. Each throws ConversionError for a value of another kind.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] const Bytes& bytes() const;
  [[nodiscard]] const Array& array() const;
  [[nodiscard]] const Object& object() const;

  /// Compares deeply, with members in order. Functions, promises and objects that are not copies compare by identity.
  bool operator==(const Value& other) const;

 private:
  friend struct ValueAccess;
  using Data = std::variant<std::monostate, std::nullptr_t, bool, double, std::string, Bytes, Array, Object,
                            std::shared_ptr<host::KeptValue>, std::shared_ptr<host::Settler>,
                            std::shared_ptr<const host::Foreign>>;
  /// Before this one, each alternative is the Kind of the same number.
  static constexpr std::size_t kForeign = std::variant_size_v<Data> - 1;

  [[nodiscard]] Kind foreign_kind() const;
  [[nodiscard]] const Value& member(std::string_view key) const;

  Data data_;
};

}  // namespace tickloop
