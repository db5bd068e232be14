#pragma once

#include "tickloop/value.hpp"

namespace tickloop {

/// The library's own way to the handles inside a Value.
struct ValueAccess {
  template <class Content>
  static Value make(std::shared_ptr<Content> content) {
    Value value;
    value.data_ = std::move(content);
    return value;
  }

  /// Null for a value of another kind.
  template <Value::Kind kind>
  static const auto* find(const Value& value) {
    return std::get_if<static_cast<std::size_t>(kind)>(&value.data_);
  }

  /// Throws ConversionError for a value of another kind.
  template <Value::Kind kind>
  static const auto& get(const Value& value) {
    const auto* const content = find<kind>(value);
    if (content == nullptr) refuse(value, kind);
    return *content;
  }

  /// Null for a value that has none.
  static const host::Foreign* foreign(const Value& value) {
    const auto* const content = foreign_state(value);
    return content != nullptr ? content->get() : nullptr;
  }

  /// Null for a value that is not foreign. The pointer that it gives is empty if the value has been moved from.
  static const std::shared_ptr<const host::Foreign>* foreign_state(const Value& value) {
    return std::get_if<Value::kForeign>(&value.data_);
  }

  /// Completes "must be ..., not".
  static std::string describe(const Value& value);

  [[noreturn]] static void refuse(const Value& value, Value::Kind expected);
};

}  // namespace tickloop
