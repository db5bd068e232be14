#pragma once

// The casts of a host's functions. A host may call script while it holds an argument, so none is a view of script's
// memory: a primitive is read directly, and anything else is copied to a Value for its Convert.

#include "tickloop/convert.hpp"
#include "tickloop/detail/bind.hpp"

namespace tickloop::detail {

/// Throws ConversionError for what a Value cannot hold.
Value copy_from_script(Borrowed value);
const OpaqueJSValue* copy_to_script(engine::Context& context, const Value& value);

template <class T>
class HostCast {
 public:
  T from(Borrowed value) {
    if constexpr (kIsPrimitive) {
      if (PrimitiveCast<T>::accepts(value)) return PrimitiveCast<T>::from(value);
    }
    copy_ = copy_from_script(value);
    return copy_.as<T>();
  }

  template <class Result>
  static const OpaqueJSValue* to(engine::Context& context, Result&& value) {
    if constexpr (kIsPrimitive) {
      return PrimitiveCast<T>::to(context, value);
    } else {
      return copy_to_script(context, Value(std::forward<Result>(value)));
    }
  }

  static std::string name([[maybe_unused]] NamedTypes& types) {
    if constexpr (kIsPrimitive) return PrimitiveCast<T>::name(types);
    return "unknown";
  }

 private:
  static constexpr bool kIsPrimitive = std::is_base_of_v<ConvertPrimitive, Convert<T>>;

  Value copy_;
};

}  // namespace tickloop::detail
