// The parts of tickloop/convert.hpp that need not be templates.

#include "tickloop/convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/arrays.hpp"
#include "host/reference.hpp"
#include "host/value_access.hpp"

namespace tickloop::detail {
namespace {

/// Completes "must be".
std::string expectation(const Form& form) {
  std::vector<std::string> choices;
  switch (form.kind) {
    case Form::Kind::nothing:
      return "undefined";
    case Form::Kind::boolean:
      return "a boolean";
    case Form::Kind::number:
    case Form::Kind::enumeration:
      return "a number";
    case Form::Kind::string:
      return "a string";
    case Form::Kind::bytes:
      return "a Uint8Array";
    case Form::Kind::bigint:
      return "a bigint";
    case Form::Kind::instance:
      return host::an_instance_of(form);
    case Form::Kind::typed_array:
    case Form::Kind::shared_array:
      return host::a_typed_array_of(form.element);
    case Form::Kind::function:
      return "a function";
    case Form::Kind::promise:
      return "a promise";
    case Form::Kind::list:
    case Form::Kind::tuple:
      return "an array";
    case Form::Kind::optional:
    case Form::Kind::nullable:
    case Form::Kind::choice:
      for (const Form* const part : form.parts) {
        const std::string choice = expectation(*part);
        if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
      }
      return fmt::format("{}", fmt::join(choices, " or "));
    default:
      return "an object";
  }
}

/// Null unless the value was read separately for these choices.
const host::Readings* readings_for(const Form& choices, const Value& value) {
  const host::Readings* const readings = host::Readings::in(value);
  return readings != nullptr && &readings->choices == &choices ? readings : nullptr;
}

/// Whether the value is of the right kind, whatever its contents.
bool could_be(const Form& form, const Value& value) {
  using Kind = Value::Kind;
  switch (form.kind) {
    case Form::Kind::value:
    case Form::Kind::custom:
      return true;
    case Form::Kind::nothing:
      return value.empty();
    case Form::Kind::boolean:
      return value.kind() == Kind::boolean;
    case Form::Kind::number:
    case Form::Kind::enumeration:
      return value.kind() == Kind::number;
    case Form::Kind::string:
      return value.kind() == Kind::string;
    case Form::Kind::bytes:
      return value.kind() == Kind::bytes;
    case Form::Kind::bigint:
      return value.kind() == Kind::bigint;
    case Form::Kind::instance:
      return value.kind() == Kind::instance;
    case Form::Kind::typed_array:
    case Form::Kind::shared_array:
      return value.kind() == Kind::typed_array;
    case Form::Kind::script_object:
      return value.kind() == Kind::script_object;
    case Form::Kind::function:
      return value.kind() == Kind::function;
    case Form::Kind::promise:
      return value.kind() == Kind::promise;
    case Form::Kind::list:
    case Form::Kind::tuple:
      return value.kind() == Kind::array;
    case Form::Kind::record:
      return value.kind() == Kind::object;
    case Form::Kind::optional:
    case Form::Kind::nullable:
      return value.empty() || could_be(*form.parts[0], value);
    case Form::Kind::choice:
      break;
  }
  return readings_for(form, value) != nullptr ||
         std::ranges::any_of(form.parts, [&](const Form* part) { return could_be(*part, value); });
}

}  // namespace

const Value::Array& read_tuple(const Value& value, std::size_t length) {
  const Value::Array& items = value.array();
  if (items.size() == length) return items;
  throw ConversionError(fmt::format("an array of length {}", length), fmt::format("one of length {}", items.size()));
}

double read_ticks(const Value& value, double milliseconds_per_tick) {
  if (std::isnan(value.number())) throw ConversionError("a number of milliseconds", "NaN");
  return value.number() / milliseconds_per_tick;
}

double read_ticks(const Value& value, double milliseconds_per_tick, double lowest, double highest) {
  const double ticks = std::round(read_ticks(value, milliseconds_per_tick));
  // The highest count of 64 bits is no double, and has been rounded up to one that does not fit.
  if (ticks >= lowest && ticks < highest + 1) return ticks;
  throw ConversionError(fmt::format("a number of milliseconds from {:g} to {:g}", lowest * milliseconds_per_tick,
                                    highest * milliseconds_per_tick),
                        fmt::format("{}", value.number()));
}

void read_choice(const Value& value, const Form& choices, const std::function<void(std::size_t, const Value&)>& take) {
  const host::Readings* const readings = readings_for(choices, value);
  std::exception_ptr refusal;
  int refusals = 0;
  for (std::size_t index = 0; index < choices.parts.size(); ++index) {
    try {
      const Value& seen = readings != nullptr ? readings->for_choice(index) : value;
      if (!could_be(*choices.parts[index], seen)) continue;
      take(index, seen);
      return;
    } catch (const ConversionError&) {
      refusal = std::current_exception();
      ++refusals;
    }
  }
  // A value of a kind that several choices take is told what the last of them found wrong with it.
  if (refusals == 1 || (refusals > 1 && value.kind() != Value::Kind::instance)) std::rethrow_exception(refusal);
  throw ConversionError(expectation(choices), ValueAccess::describe(value));
}

std::monostate DefaultConvert<std::monostate>::from(const Value& value) {
  if (!value.empty()) ValueAccess::refuse(value, Value::Kind::undefined);
  return {};
}

}  // namespace tickloop::detail
