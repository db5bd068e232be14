// The parts of the casts that need not be templates, for built-ins and hosts alike.

#include <fmt/format.h>

#include <cmath>

#include "boundary/containers.hpp"
#include "tickloop/value.hpp"

namespace tickloop {
namespace detail {

namespace layout = engine::layout;

Borrowed Call::next() const {
  if (converted == kAtReceiver) return {&context, receiver};
  return {&context, converted < arguments.size() ? arguments[converted] : make_undefined()};
}

bool is_boolean(Borrowed value) {
  return engine::Value(value).is_boolean();
}
bool is_number(Borrowed value) {
  return layout::is_number(value.raw);
}
bool is_string(Borrowed value) {
  return engine::Value(value).is_string();
}

bool read_boolean(Borrowed value) {
  if (!is_boolean(value)) boundary::refuse(value, "a boolean");
  return layout::bits_of(value.raw) == layout::kTrue;
}

double read_number(Borrowed value) {
  if (!is_number(value)) boundary::refuse(value, "a number");
  return layout::decode_number(value.raw);
}

std::string read_string(Borrowed value) {
  return boundary::Cast<engine::Text>::from(value).to_utf8();
}

const OpaqueJSValue* make_undefined() {
  return layout::value_of(layout::kUndefined);
}
const OpaqueJSValue* make_boolean(bool value) {
  return layout::value_of(value ? layout::kTrue : layout::kFalse);
}
const OpaqueJSValue* make_number(double value) {
  return layout::encode_number(value);
}
const OpaqueJSValue* make_string(engine::Context& context, std::string_view text) {
  return context.from(text).raw();
}

double checked_integer(double number, double lowest, double highest) {
  if (number >= lowest && number <= highest && number == std::trunc(number)) return number;
  throw ConversionError(fmt::format("an integer from {} to {}", lowest, highest), fmt::format("{}", number));
}

}  // namespace detail

namespace boundary {
namespace {

std::string_view describe(engine::Value value) {
  if (value.is_undefined()) return "undefined";
  if (value.is_null()) return "null";
  if (value.is_boolean()) return "a boolean";
  if (value.is_number()) return "a number";
  if (value.is_string()) return "a string";
  if (value.is_function()) return "a function";
  if (value.is_array()) return "an array";
  if (value.is_bigint()) return "a bigint";
  return value.is_object() ? "an object" : "a symbol";
}

[[noreturn]] void rethrow_at(auto place) {
  try {
    throw;
  } catch (const ConversionError& error) {
    throw error.within(place);
  }
}

}  // namespace

void refuse(engine::Value value, std::string_view expected) {
  throw ConversionError(expected, describe(value));
}

void rethrow_within(std::size_t index) {
  rethrow_at(index);
}
void rethrow_within(std::string_view key) {
  rethrow_at(key);
}

engine::Text Cast<engine::Text>::from(engine::Value value) {
  if (!accepts(value)) refuse(value, "a string");
  return engine::text_of(value);
}

std::string_view Cast<std::string_view>::from(engine::Value value) {
  const engine::Text text = Cast<engine::Text>::from(value);
  if (text.is_ascii()) return text.latin1;
  encoded_ = text.to_utf8();
  return encoded_;
}

std::span<std::byte> read_view(engine::Value value, std::optional<engine::layout::Element> element) {
  const std::optional<engine::View> view = engine::view_of(value);
  if (!view) refuse(value, "a typed array");
  if (element && view->element != element) refuse(value, "a typed array of another kind");
  return view->bytes;
}

Bytes Cast<Bytes>::from(engine::Value value) {
  const std::span<const std::byte> bytes = read_view(value);
  return {bytes.begin(), bytes.end()};
}

std::size_t read_enumerator(engine::Value value, std::span<const std::string_view> names) {
  const std::string name = detail::read_string(value);
  const auto found = std::ranges::find(names, name);
  if (name.empty() || found == names.end()) throw ConversionError(union_of_names(names), '"' + name + '"');
  return static_cast<std::size_t>(found - names.begin());
}

std::string union_of_names(std::span<const std::string_view> names) {
  std::string type;
  for (const std::string_view name : names) {
    if (!name.empty()) type += fmt::format("{}\"{}\"", type.empty() ? "" : " | ", name);
  }
  return type;
}

std::string tuple_of_names(std::initializer_list<std::string> names) {
  return fmt::format("[{}]", fmt::join(names, ", "));
}

std::string declare_field(std::string_view name, const std::string& type) {
  return fmt::format("    {}{}: {};\n", name, type.ends_with(" | undefined") ? "?" : "", type);
}

}  // namespace boundary
}  // namespace tickloop
