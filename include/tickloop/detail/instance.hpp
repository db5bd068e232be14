#pragma once

// How an object of a class that Module::type() has bound crosses to script and back.

#include <concepts>
#include <memory>

#include "tickloop/detail/form.hpp"

namespace tickloop {
class Value;
}

namespace tickloop::detail {

/// What script has of a C++ object, from the least to the most.
enum class Hold : std::uint8_t {
  none,    ///< A bare pointer, which crosses only if script knows the object already.
  call,    ///< It is lent for one call.
  loan,    ///< It is lent while a Loan lasts.
  weak,    ///< The host owns it through a shared_ptr.
  shared,  ///< Script is one of its owners.
};

struct Pointer {
  const Form* type;
  void* address;
  bool is_const;
};

template <class T>
Pointer pointer_to(T* object) {
  using Class = std::remove_const_t<T>;
  return {&kOwnForm<Class>, const_cast<Class*>(object), std::is_const_v<T>};
}

/// Null for a null pointer. `owner` is for Hold::weak and Hold::shared.
Value make_instance(Pointer object, Hold hold, std::shared_ptr<const void> owner = nullptr);

template <class T>
concept SharesItself = requires(T& object) { object.weak_from_this().lock(); };

/// The owner of an object that knows it. Otherwise null.
template <class T>
std::shared_ptr<const void> owner_of([[maybe_unused]] T* object) {
  if constexpr (SharesItself<T>) {
    if (object != nullptr) return object->weak_from_this().lock();
  }
  return nullptr;
}

/// What C++ asks of an object that comes from script.
struct Wanted {
  const Form* type;
  bool to_change;
  bool to_share;
};

template <class T>
constexpr Wanted wanted(bool to_share) {
  return {&kOwnForm<std::remove_const_t<T>>, !std::is_const_v<T>, to_share};
}

/// Points at the part of the object that is of the wanted class. Throws ConversionError.
std::shared_ptr<void> read_instance(const Value& value, Wanted wanted);

// Classes are bound at run time, so the compiler cannot tell one from a type that has no conversion at all. It can tell
// whether Module::type<T>() occurs in the same source file: that defines a friend, which the check below looks for once
// the whole file has been read. Nothing but that check depends on it.
#if !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <class T>
struct ClassTag {
  friend auto is_bound_here(ClassTag);
};
#if !defined(__clang__)
#pragma GCC diagnostic pop
#endif

template <class T>
struct MarkAsBound {
  friend auto is_bound_here(ClassTag<T> /*tag*/) { return true; }
};

}  // namespace tickloop::detail

namespace tickloop {

/// Set this for a class that crosses by value in a source file other than the one that binds it.
template <class T>
inline constexpr bool kIsBoundClass = false;

namespace detail {

/// The one compile error for a type that cannot cross.
template <class T>
void require_bound_class() {
  constexpr bool kHasConversion = kIsBoundClass<T> || requires { is_bound_here(ClassTag<T>()); };
  static_assert(
      kHasConversion,
      "tickloop has no conversion for this type T, in this direction. Specialise tickloop::Convert<T>, or bind "
      "the class with Module::type<T>(). If another source file binds it, set tickloop::kIsBoundClass<T>.");
}

/// Stands for a value in code that a static_assert has refused, so that no further errors follow.
template <class T>
T refused();

}  // namespace detail
}  // namespace tickloop
