#pragma once

// What a Value holds besides plain data.

#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/value.hpp"
#include "host/runtime_link.hpp"
#include "host/value_access.hpp"
#include "tickloop/promise.hpp"

namespace tickloop::host {

/// It never changes, so any thread may share it.
struct Foreign : std::enable_shared_from_this<Foreign> {
  using Identity = std::pair<std::uintptr_t, std::uintptr_t>;

  explicit Foreign(Value::Kind its_kind) : kind(its_kind) {}
  virtual ~Foreign() = default;

  /// Needs a Scope.
  virtual engine::Value to_script(Host& host) const = 0;
  /// Completes "must be ..., not".
  [[nodiscard]] virtual std::string describe() const = 0;
  /// Two of one kind are equal if this is.
  [[nodiscard]] virtual Identity identity() const { return {reinterpret_cast<std::uintptr_t>(this), 0}; }

  const Value::Kind kind;
};

/// A value that several choices of a variant might take, as it was read for each. Only their conversions can tell which
/// is the first that fits, and nothing but read_choice() is given one of these.
struct Readings final : Foreign {
  struct Reading {
    /// Neither is set for a choice that the value was not read for.
    std::optional<Value> value;
    std::exception_ptr refusal;
  };

  Readings(const detail::Form& form, std::vector<Reading> readings, std::size_t first_read)
      : Foreign(readings[first_read].value->kind()), choices(form), each(std::move(readings)), first(first_read) {}

  /// Null for any other value.
  static const Readings* in(const Value& value) { return dynamic_cast<const Readings*>(ValueAccess::foreign(value)); }
  /// Throws ConversionError if it could not be read as that choice.
  [[nodiscard]] const Value& for_choice(std::size_t index) const;

  engine::Value to_script(Host& host) const override;
  [[nodiscard]] std::string describe() const override { return ValueAccess::describe(for_choice(first)); }

  const detail::Form& choices;
  std::vector<Reading> each;
  /// The first that has a value.
  std::size_t first;
};

template <class Content, class... Args>
Value make_foreign(Args&&... args) {
  return ValueAccess::make(std::shared_ptr<const Foreign>(std::make_shared<Content>(std::forward<Args>(args)...)));
}

/// Throws ConversionError unless the value holds one. `expected` completes "must be".
template <class Content>
const Content& read_foreign(const Value& value, std::string_view expected) {
  const auto* const content = dynamic_cast<const Content*>(ValueAccess::foreign(value));
  if (content == nullptr) throw ConversionError(expected, ValueAccess::describe(value));
  return *content;
}

/// Throws ConversionError for one that needs more than 64 bits.
Value copy_bigint(engine::Value bigint);
Value refer_to_object(std::shared_ptr<KeptValue> object);
Value hold_future(Future future);

}  // namespace tickloop::host
