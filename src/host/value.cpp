#include <fmt/core.h>

#include <array>

#include "host/foreign.hpp"
#include "tickloop/convert.hpp"

namespace tickloop {
namespace {

std::string_view name_of(Value::Kind kind) {
  constexpr std::array kNames = {"undefined",    "null",     "a boolean", "a number",   "a string",
                                 "a Uint8Array", "an array", "an object", "a function", "a promise"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string sentence(std::string_view subject, std::string_view path, std::string_view complaint) {
  return fmt::format("{}{}{} {}", subject, path.empty() ? "" : " at ", path, complaint);
}

std::string complaint(std::string_view expected, std::string_view actual) {
  return fmt::format("must be {}, not {}", expected, actual);
}

}  // namespace

ConversionError::ConversionError(std::string_view expected, std::string_view actual)
    : std::invalid_argument(sentence("the value", "", complaint(expected, actual))),
      complaint_(complaint(expected, actual)) {}

ConversionError::ConversionError(const ConversionError& inner, const std::string& step)
    : std::invalid_argument(sentence("the value", step + inner.path_, inner.complaint_)),
      path_(step + inner.path_),
      complaint_(inner.complaint_) {}

ConversionError ConversionError::within(std::size_t index) const {
  return {*this, fmt::format("[{}]", index)};
}

ConversionError ConversionError::within(std::string_view key) const {
  return {*this, fmt::format(".{}", key)};
}

std::string ConversionError::about(std::string_view subject) const {
  return sentence(subject, path_, complaint_);
}

void ValueAccess::refuse(const Value& value, Value::Kind expected) {
  throw ConversionError(name_of(expected), describe(value));
}

std::string ValueAccess::describe(const Value& value) {
  const host::Foreign* const content = foreign(value);
  return content != nullptr ? content->describe() : std::string(name_of(value.kind()));
}

Value::Kind Value::foreign_kind() const {
  const host::Foreign* const content = ValueAccess::foreign(*this);
  return content != nullptr ? content->kind : Kind::undefined;  // It has been moved from.
}

bool Value::boolean() const {
  return ValueAccess::get<Kind::boolean>(*this);
}
double Value::number() const {
  return ValueAccess::get<Kind::number>(*this);
}
const std::string& Value::string() const {
  return ValueAccess::get<Kind::string>(*this);
}
const Value::Bytes& Value::bytes() const {
  return ValueAccess::get<Kind::bytes>(*this);
}
const Value::Array& Value::array() const {
  return ValueAccess::get<Kind::array>(*this);
}
const Value::Object& Value::object() const {
  return ValueAccess::get<Kind::object>(*this);
}

bool Value::operator==(const Value& other) const {
  const host::Foreign* const mine = ValueAccess::foreign(*this);
  const host::Foreign* const theirs = ValueAccess::foreign(other);
  if (mine == nullptr || theirs == nullptr) return data_ == other.data_;
  return mine->kind == theirs->kind && mine->identity() == theirs->identity();
}

const Value& Value::member(std::string_view key) const {
  static const Value missing;
  for (const auto& [name, value] : object()) {
    if (name == key) return value;
  }
  return missing;
}

}  // namespace tickloop
