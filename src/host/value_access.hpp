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

  /// Throws ConversionError for a value of another kind.
  template <Value::Kind kind>
  static const auto& get(const Value& value) {
    if (value.kind() != kind) refuse(value, kind);
    return std::get<static_cast<std::size_t>(kind)>(value.data_);
  }

  [[noreturn]] static void refuse(const Value& value, Value::Kind expected);
};

}  // namespace tickloop
