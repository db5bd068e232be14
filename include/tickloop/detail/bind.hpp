#pragma once

// Turns a C++ callable into one that script can call. tickloop's built-ins and a host's modules both come through here.
//
// A *cast* converts one type, and names it in TypeScript. One is made for each argument, so `from` may return a view of
// the cast's own members:
//
//     T from(Borrowed value);
//     static const OpaqueJSValue* to(engine::Context& context, T value);
//     static std::string name(NamedTypes& types);

#include <algorithm>
#include <concepts>
#include <limits>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

#include "tickloop/detail/call.hpp"

namespace tickloop::detail {

bool is_boolean(Borrowed value);
bool is_number(Borrowed value);
bool is_string(Borrowed value);
/// Each of these throws ConversionError for a value of another type.
bool read_boolean(Borrowed value);
double read_number(Borrowed value);
std::string read_string(Borrowed value);

const OpaqueJSValue* make_undefined();
const OpaqueJSValue* make_boolean(bool value);
const OpaqueJSValue* make_number(double value);
const OpaqueJSValue* make_string(engine::Context& context, std::string_view text);

/// The largest integer that a script's number holds exactly, and can tell from its neighbours.
inline constexpr double kMaxSafeInteger = 9'007'199'254'740'991;

/// Throws ConversionError unless the number is whole and in the range.
double checked_integer(double number, double lowest, double highest);

template <std::integral Integer>
double checked_as(double number) {
  using Range = std::numeric_limits<Integer>;
  return checked_integer(number, std::max(static_cast<double>(Range::min()), -kMaxSafeInteger),
                         std::min(static_cast<double>(Range::max()), kMaxSafeInteger));
}

/// The casts of script's primitives. `accepts` says whether `from` could succeed.
template <class T>
struct PrimitiveCast {};

template <>
struct PrimitiveCast<bool> {
  static bool accepts(Borrowed value) { return is_boolean(value); }
  static bool from(Borrowed value) { return read_boolean(value); }
  static const OpaqueJSValue* to(engine::Context& /*context*/, bool value) { return make_boolean(value); }
  static std::string name(NamedTypes& /*types*/) { return "boolean"; }
};

template <class Number>
  requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
struct PrimitiveCast<Number> {
  static bool accepts(Borrowed value) { return is_number(value); }
  static Number from(Borrowed value) { return static_cast<Number>(checked(read_number(value))); }
  static const OpaqueJSValue* to(engine::Context& /*context*/, Number value) {
    return make_number(sizeof value > 4 ? checked(static_cast<double>(value)) : static_cast<double>(value));
  }
  static std::string name(NamedTypes& /*types*/) { return "number"; }

 private:
  static double checked(double number) {
    if constexpr (std::integral<Number>) return checked_as<Number>(number);
    return number;
  }
};

template <>
struct PrimitiveCast<std::string> {
  static bool accepts(Borrowed value) { return is_string(value); }
  static std::string from(Borrowed value) { return read_string(value); }
  static const OpaqueJSValue* to(engine::Context& context, std::string_view text) { return make_string(context, text); }
  static std::string name(NamedTypes& /*types*/) { return "string"; }
};

/// Calls a function from a constructor, whose braces evaluate the arguments from left to right.
template <class ResultCast>
struct CallInOrder {
  template <class Callable, class... Arguments>
  CallInOrder(engine::Context& context, Callable& callable, Arguments&&... arguments) {
    if constexpr (std::is_void_v<ResultCast>) {
      callable(std::forward<Arguments>(arguments)...);
      result = make_undefined();
    } else {
      result = ResultCast::to(context, callable(std::forward<Arguments>(arguments)...));
    }
  }

  const OpaqueJSValue* result;
};

/// `cast` is a temporary of the caller's, which lasts until the call has returned.
template <class ArgumentCast>
decltype(auto) convert_next(Call& call, ArgumentCast&& cast) {
  decltype(auto) argument = cast.from(call.next());
  ++call.converted;
  return argument;
}

template <class Result, class... Parameters>
struct Types {};

// Only their result types are used.
template <class Result, class... Parameters>
Types<Result, Parameters...> types_of(Result (*)(Parameters...));
template <class Result, class Owner, class... Parameters>
Types<Result, Parameters...> types_of(Result (Owner::*)(Parameters...));
template <class Result, class Owner, class... Parameters>
Types<Result, Parameters...> types_of(Result (Owner::*)(Parameters...) const);
template <class Result, class Owner, class... Parameters>
Types<Result, Parameters...> types_of(Result (Owner::*)(Parameters...) &);
template <class Result, class Owner, class... Parameters>
Types<Result, Parameters...> types_of(Result (Owner::*)(Parameters...) const&);
template <class Callable>
decltype(types_of(&Callable::operator())) types_of(const Callable&);

template <class Callable>
using TypesOf = decltype(types_of(std::declval<Callable>()));

template <template <class> class Cast, class Callable, class = TypesOf<Callable>>
class BoundCallable;

template <template <class> class Cast, class Callable, class Result, class... Parameters>
class BoundCallable<Cast, Callable, Types<Result, Parameters...>> final : public Bound {
 public:
  explicit BoundCallable(Callable callable) : callable_(std::move(callable)) {}

  const OpaqueJSValue* invoke(Call& call) override {
    using Invocation = CallInOrder<ResultCast>;
    return Invocation{call.context, callable_, convert_next(call, Cast<std::decay_t<Parameters>>())...}.result;
  }

  [[nodiscard]] std::size_t arity() const override { return sizeof...(Parameters); }

  [[nodiscard]] Signature signature([[maybe_unused]] NamedTypes& types) const override {
    Signature signature{{Cast<std::decay_t<Parameters>>::name(types)...}, "void"};
    if constexpr (!std::is_void_v<Result>) signature.result = ResultCast::name(types);
    return signature;
  }

 private:
  using ResultCast = std::conditional_t<std::is_void_v<Result>, void, Cast<std::decay_t<Result>>>;

  Callable callable_;
};

/// `Cast<T>` is the cast for each type in the callable's signature.
template <template <class> class Cast, class Callable>
std::unique_ptr<Bound> bind(Callable callable) {
  // Not make_unique, which would instantiate a smart pointer for each function.
  Bound* const bound = new BoundCallable<Cast, Callable>(std::move(callable));
  return std::unique_ptr<Bound>(bound);
}

}  // namespace tickloop::detail
