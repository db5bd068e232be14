#pragma once

// The arguments and results of a host's functions. A primitive, an object of a bound class and a typed array are read
// where they are. Anything else is copied to a Value for its Convert.
//
// An Argument is made from the call, and asked for its value only once all have been made: making a later one can run a
// script's getter, which may destroy an object or detach an array.

#include "tickloop/convert.hpp"
#include "tickloop/shared_array.hpp"

namespace tickloop::detail {

/// What needs to_value() to become a Value.
template <class T>
concept NoValue = !std::is_convertible_v<T, Value>;

/// Throws ConversionError for what a Value cannot hold.
Value copy_from_script(Borrowed value, const Form& form);
const OpaqueJSValue* copy_to_script(engine::Context& context, const Value& value);
/// For a reference that the call returns: an object that script knows, or a member of one that the call was given.
/// Null for any other.
const OpaqueJSValue* find_referent(const Call& call, Pointer object);
/// Makes the receiver of a constructor's call the script's half of that object.
const OpaqueJSValue* adopt(const Call& call, const Value& object);

template <class T>
concept IsPrimitive = std::is_base_of_v<ConvertPrimitive, Convert<T>>;
/// A class that can cross only by being bound.
template <class T>
concept Unconverted = std::is_class_v<T> && !HasFrom<T> && !std::is_constructible_v<Value, const T&> &&
                      !PlainFunction<T> && !kIsUniquePtr<T>;

/// A reference may well be to a class that another source file binds, unless it is the standard library's or has a
/// conversion.
template <class T>
void check_referent() {
  using Class = std::remove_const_t<T>;
  if constexpr (!Unconverted<Class> || type_name<Class>().starts_with("std::")) require_bound_class<Class>();
}

/// Keeps an object alive for the call.
class ObjectArgument {
 public:
  ObjectArgument(Call& call, Wanted wanted, bool may_be_null);
  ~ObjectArgument();
  ObjectArgument(const ObjectArgument&) = delete;
  ObjectArgument& operator=(const ObjectArgument&) = delete;

 protected:
  /// Nothing can keep what is only lent, so that is looked up again.
  const std::shared_ptr<void>& object() {
    if (is_lent_) read();
    return object_;
  }

 private:
  void read();

  Borrowed value_;
  Wanted wanted_;
  std::shared_ptr<void> object_;
  bool is_lent_ = false;
  bool is_scripts_own_ = false;
};

template <class T>
struct ReferenceArgument : ObjectArgument {
  explicit ReferenceArgument(Call& call) : ObjectArgument(call, wanted<T>(false), false) {}
  T& get() { return *static_cast<T*>(object().get()); }
};

template <class T, bool kMayBeNull>
struct PointerArgument : ObjectArgument {
  explicit PointerArgument(Call& call) : ObjectArgument(call, wanted<T>(false), kMayBeNull) {}
  T* get() { return static_cast<T*>(object().get()); }
};

template <class T>
struct SharedArgument : ObjectArgument {
  explicit SharedArgument(Call& call) : ObjectArgument(call, wanted<T>(true), false) {}
  std::shared_ptr<T> get() { return std::static_pointer_cast<T>(object()); }
};

/// A typed array's memory, which stays in place for the call even if the host runs script meanwhile.
class ArrayArgument {
 public:
  ArrayArgument(Call& call, Element element, bool is_written, bool may_be_empty);
  ~ArrayArgument();
  ArrayArgument(const ArrayArgument&) = delete;
  ArrayArgument& operator=(const ArrayArgument&) = delete;

 protected:
  [[nodiscard]] bool is_empty() const { return value_.raw == nullptr; }
  /// Throws ConversionError unless it has that many elements, or `length` is std::dynamic_extent.
  std::span<std::byte> bytes(std::size_t length);

 private:
  Call& call_;
  std::size_t position_;
  Borrowed value_;
  Element element_;
  bool is_written_;
  /// Of an array that script could shrink.
  std::vector<std::byte> copy_;
};

template <class Span, bool kIsOptional>
struct SpanArgument : ArrayArgument {
  using T = typename Span::element_type;

  explicit SpanArgument(Call& call)
      : ArrayArgument(call, element_of<std::remove_const_t<T>>(), !std::is_const_v<T>, kIsOptional) {}

  std::conditional_t<kIsOptional, std::optional<Span>, Span> get() {
    if constexpr (kIsOptional) {
      if (is_empty()) return std::nullopt;
    }
    const std::span<std::byte> memory = bytes(Span::extent);
    return Span(reinterpret_cast<T*>(memory.data()), memory.size() / sizeof(T));
  }
};

template <class T>
class PrimitiveArgument {
 public:
  explicit PrimitiveArgument(Call& call) : value_(read(call.next())) { ++call.converted; }
  T&& get() { return std::move(value_); }

 private:
  static T read(Borrowed value) {
    if (PrimitiveCast<T>::accepts(value)) return PrimitiveCast<T>::from(value);
    return copy_from_script(value, *form_of<T>()).template as<T>();  // It may have a toJSON().
  }

  T value_;
};

/// Keeps alive each of the host's objects in a Value, which must outlive this.
class HeldObjects {
 public:
  explicit HeldObjects(const Value& value) { hold(value); }

  /// Nothing can keep what is only lent. Throws ConversionError if such an object has gone meanwhile.
  void check_loans() const;

 private:
  void hold(const Value& value);

  std::vector<std::shared_ptr<const void>> shares_;
  std::vector<const Value*> lent_;
};

template <class T>
class CopiedArgument {
 public:
  explicit CopiedArgument(Call& call)
      : copy_(copy_from_script(call.next(), *form_of<T>())), objects_(copy_), value_(copy_.as<T>()) {
    ++call.converted;
  }
  T&& get() {
    if constexpr (kIsView<T>) objects_.check_loans();
    return std::move(value_);
  }

 private:
  Value copy_;
  HeldObjects objects_;
  /// It may be a view of the copy.
  T value_;
};

template <class Parameter>
struct RefusedArgument {
  explicit RefusedArgument(Call& /*call*/) {}
  Parameter get() { return refused<Parameter>(); }
};

template <class T>
concept ViewedSpan = std::same_as<T, std::span<typename T::element_type, T::extent>> && ByDefault<T> &&
                     ArrayElement<typename T::value_type>;
template <class T>
concept OptionalSpan = ViewedSpan<typename T::value_type> && std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept SharedObject = std::same_as<T, std::shared_ptr<typename T::element_type>> && ByDefault<T> && HasFrom<T>;

template <class Parameter>
constexpr auto choose_argument() {
  using Referent = std::remove_reference_t<Parameter>;
  using T = std::remove_cv_t<Referent>;
  constexpr bool kIsChanged = std::is_lvalue_reference_v<Parameter> && !std::is_const_v<Referent>;
  if constexpr (std::is_class_v<T> && (kIsChanged || (std::is_lvalue_reference_v<Parameter> && Unconverted<T>))) {
    return std::type_identity<ReferenceArgument<Referent>>();
  } else if constexpr (kIsChanged) {
    return std::type_identity<RefusedArgument<Parameter>>();
  } else if constexpr (IsPrimitive<T>) {
    return std::type_identity<PrimitiveArgument<T>>();
  } else if constexpr (std::same_as<T, std::string_view>) {
    return std::type_identity<PrimitiveArgument<std::string>>();
  } else if constexpr (ViewedSpan<T>) {
    return std::type_identity<SpanArgument<T, false>>();
  } else if constexpr (OptionalSpan<T>) {
    return std::type_identity<SpanArgument<typename T::value_type, true>>();
  } else if constexpr (SharedObject<T>) {
    return std::type_identity<SharedArgument<typename T::element_type>>();
  } else if constexpr (std::is_pointer_v<T> && ByDefault<T> && HasFrom<T>) {
    return std::type_identity<PointerArgument<std::remove_pointer_t<T>, true>>();
  } else if constexpr (HasFrom<T> || (Unconverted<T> && std::is_copy_constructible_v<T>)) {
    return std::type_identity<CopiedArgument<T>>();
  } else {
    return std::type_identity<RefusedArgument<Parameter>>();
  }
}

template <class Parameter>
using Argument = typename decltype(choose_argument<Parameter>())::type;

/// Refuses a parameter from here, since the compiler would not trace a virtual function back to the host's own line.
template <class Parameter>
void check_parameter() {
  using Referent = std::remove_reference_t<Parameter>;
  using T = std::remove_cv_t<Referent>;
  if constexpr (std::same_as<Argument<Parameter>, ReferenceArgument<Referent>>) {
    check_referent<Referent>();
  } else if constexpr (std::same_as<Argument<Parameter>, RefusedArgument<Parameter>>) {
    static_assert(std::is_void_v<Parameter>,
                  "tickloop has no conversion from script to this Parameter. Specialise tickloop::Convert for it, and "
                  "take it by value or by const reference. Take a bound class by reference or as a std::shared_ptr.");
  } else if constexpr (Unconverted<T>) {
    require_bound_class<T>();
  } else if constexpr (std::same_as<Argument<Parameter>, CopiedArgument<T>>) {
    [[maybe_unused]] const auto checks_its_parts = &Value::as<T>;
  }
}

/// The result of a bound class's constructor.
struct Constructed {
  Value object;
};

template <class T>
const OpaqueJSValue* give_reference(const Call& call, T* object) {
  if (const OpaqueJSValue* const known = find_referent(call, pointer_to(object))) return known;
  if constexpr (std::is_const_v<T> && std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T>) {
    if (object != nullptr) return copy_to_script(call.context, std::make_shared<std::remove_const_t<T>>(*object));
  }
  return copy_to_script(call.context, refer_to(object, Hold::none));
}

template <class Result>
const OpaqueJSValue* give(const Call& call, Result&& result) {
  using T = std::remove_cvref_t<Result>;
  if constexpr (IsPrimitive<T>) {
    return PrimitiveCast<T>::to(call.context, result);
  } else if constexpr (std::same_as<T, Constructed>) {
    return adopt(call, result.object);
  } else if constexpr (std::is_lvalue_reference_v<Result> && Unconverted<T>) {
    check_referent<T>();
    return give_reference(call, std::addressof(result));
  } else if constexpr (std::is_pointer_v<T> && ByDefault<T> && HasTo<T>) {
    return give_reference(call, result);
  } else {
    return copy_to_script(call.context, to_value(std::forward<Result>(result)));
  }
}

/// `Receiver` is the Argument that takes `this`, or void.
template <class Callable, class Receiver, class... Parameters>
class HostCallable final : public Bound {
 public:
  explicit HostCallable(Callable callable) : callable_(std::move(callable)) {}

  const OpaqueJSValue* invoke(Call& call) override {
    if constexpr (std::is_void_v<Receiver>) {
      return InOrder{call, callable_, Argument<Parameters>(call)...}.result;
    } else {
      call.converted = Call::kAtReceiver;
      return InOrder{call, callable_, Receiver(call), Argument<Parameters>(call)...}.result;
    }
  }
  [[nodiscard]] std::size_t arity() const override { return sizeof...(Parameters); }

 private:
  /// Calls from a constructor, whose braces evaluate the arguments from left to right.
  struct InOrder {
    template <class... Arguments>
    InOrder(const Call& call, Callable& callable, Arguments&&... arguments) {
      if constexpr (std::is_void_v<decltype(std::invoke(callable, arguments.get()...))>) {
        std::invoke(callable, arguments.get()...);
        result = make_undefined();
      } else {
        result = give(call, std::invoke(callable, arguments.get()...));
      }
    }

    const OpaqueJSValue* result;
  };

  Callable callable_;
};

/// A host's callable, ready for script to call.
struct HostFunction {
  std::unique_ptr<Bound> body;
  const Form* form = nullptr;
};

template <class Receiver, class Callable, class Result, class... Parameters>
HostFunction bind_as(Callable callable, Types<Result, Parameters...> types) {
  (check_parameter<Parameters>(), ...);
  if constexpr (!std::is_void_v<Result>) {
    [[maybe_unused]] const auto checks_the_result = &give<Result>;
  }
  // Not make_unique, which would instantiate a smart pointer for each function.
  Bound* const body = new HostCallable<Callable, Receiver, Parameters...>(std::move(callable));
  return {std::unique_ptr<Bound>(body), function_form(types)};
}

template <class Callable>
HostFunction bind_function(Callable callable) {
  if constexpr (HasSignature<Callable> && !std::is_member_pointer_v<Callable>) {
    return bind_as<void>(std::move(callable), TypesOf<Callable>());
  } else {
    static_assert(std::is_void_v<Callable>,
                  "tickloop needs a function or a lambda with one signature: no `auto` parameters, and no overloads");
    return {};
  }
}

/// A function that script may keep, and that is released once it has been collected.
Value make_closure(HostFunction function);

template <class Callable>
Value function_value(Callable callable) {
  return make_closure(bind_function(std::move(callable)));
}

}  // namespace tickloop::detail
