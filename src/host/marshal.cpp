#include "host/marshal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "boundary/cast.hpp"
#include "host/arrays.hpp"
#include "host/foreign.hpp"
#include "host/host.hpp"

namespace tickloop::host {
namespace {

// Nothing can interrupt a copy, so these bound it. A sparse array, or a few objects that share their parts, would
// otherwise expand into billions of values.
constexpr std::size_t kMaxDepth = 128;
constexpr std::size_t kMaxValues = std::size_t{1} << 22U;

constexpr std::string_view kCopyable = "data that can be copied";

/// What takeApart() in js/core/host/bridge.ts finds a value to be.
enum class Shape { members, items, bytes, substitute, refused };

using detail::Form;

constexpr Form kPlain{Form::Kind::value};

/// A Convert of the host's may ask for a BigInt at any depth.
const Form& part_of(const Form& form, std::size_t index) {
  switch (form.kind) {
    case Form::Kind::list:
    case Form::Kind::record:
      return *form.parts[0];
    case Form::Kind::tuple:
      return index < form.parts.size() ? *form.parts[index] : kPlain;
    case Form::Kind::custom:
      return form;  // NOLINT(bugprone-return-const-ref-from-parameter): every form is static.
    default:
      return kPlain;
  }
}

const Form& without_empty(const Form& form) {
  const bool may_be_empty = form.kind == Form::Kind::optional || form.kind == Form::Kind::nullable;
  return may_be_empty ? without_empty(*form.parts[0]) : form;
}

/// Whether to read a value for this form is just to copy it.
bool is_plain_copy(const Form* form) {
  switch (form->kind) {
    case Form::Kind::custom:
    case Form::Kind::bigint:
    case Form::Kind::enumeration:
    case Form::Kind::instance:
    case Form::Kind::shared_array:
    case Form::Kind::script_object:
    case Form::Kind::promise:
      return false;
    default:
      return form->kind == Form::Kind::function || std::ranges::all_of(form->parts, is_plain_copy);
  }
}

class Reader {
 public:
  explicit Reader(Host& host) : host_(host) {}

  Value read(engine::Value value, const Form& wanted) {
    if (value.is_undefined()) return {};
    if (value.is_null()) return nullptr;
    const Form& form = without_empty(wanted);
    if (form.kind == Form::Kind::choice) return read_choices(value, form);
    if (value.is_number()) {
      if (form.kind == Form::Kind::enumeration) host_.declarations().check_member(form, value.to_number());
      return value.to_number();
    }
    if (value.is_string()) return value.to_string();
    if (value.is_boolean()) return value.to_boolean();
    if (std::optional<Value> asked = read_on_request(value, form)) return std::move(*asked);
    if (value.is_function()) return ValueAccess::make(host_.keep(value));
    if (std::optional<Value> instance = host_.objects().describe(value)) return std::move(*instance);

    if (std::ranges::count(ancestors_, value.raw()) > 0) throw ConversionError(kCopyable, "a circular reference");
    if (ancestors_.size() == kMaxDepth) {
      throw ConversionError(kCopyable, fmt::format("nested more than {} deep", kMaxDepth));
    }
    ancestors_.push_back(value.raw());
    Value copy = value.is_array() ? read_items(value, form) : read_other(value, form);
    ancestors_.pop_back();
    return copy;
  }

 private:
  Value read_choices(engine::Value value, const Form& form) {
    if (is_plain_copy(&form)) return read(value, kPlain);
    std::vector<std::size_t> candidates;
    for (std::size_t index = 0; index < form.parts.size(); ++index) {
      if (!suits(*form.parts[index], value)) continue;
      candidates.push_back(index);
      const Form::Kind kind = without_empty(*form.parts[index]).kind;
      if (kind == Form::Kind::script_object || kind == Form::Kind::promise) break;  // These cannot refuse it.
    }
    if (candidates.size() > 1) return read_for_each(value, form, candidates);
    return read(value, candidates.empty() ? kPlain : *form.parts[candidates[0]]);
  }

  Value read_for_each(engine::Value value, const Form& form, const std::vector<std::size_t>& candidates) {
    std::vector<Readings::Reading> readings(form.parts.size());
    std::optional<std::size_t> first_read;
    const std::size_t depth = ancestors_.size();
    const std::size_t values_before = values_;
    std::size_t most_values = values_;
    for (const std::size_t index : candidates) {
      values_ = values_before;
      try {
        readings[index].value = read(value, *form.parts[index]);
        first_read = first_read.value_or(index);
      } catch (const ConversionError&) {
        readings[index].refusal = std::current_exception();
        ancestors_.resize(depth);
      }
      most_values = std::max(most_values, values_);
    }
    values_ = most_values;
    if (!first_read) std::rethrow_exception(readings[candidates.back()].refusal);
    return make_foreign<Readings>(form, std::move(readings), *first_read);
  }

  bool suits(const Form& form, engine::Value value) {
    switch (form.kind) {
      case Form::Kind::optional:
      case Form::Kind::nullable:
      case Form::Kind::choice:
        return std::ranges::any_of(form.parts, [&](const Form* part) { return suits(*part, value); });
      case Form::Kind::value:
      case Form::Kind::custom:
        return true;
      case Form::Kind::number:
      case Form::Kind::enumeration:
        return value.is_number();
      case Form::Kind::bigint:
        return value.is_bigint();
      case Form::Kind::instance:
        return host_.objects().is_instance(value, form);
      case Form::Kind::bytes:
        return engine::view_of(value).has_value();
      case Form::Kind::shared_array:
        return find_shared_array(host_, value).has_value();
      case Form::Kind::script_object:
        return value.is_object();
      case Form::Kind::function:
        return value.is_function();
      case Form::Kind::promise:
        return value.is_object() && value.get("then").is_function();
      case Form::Kind::list:
        return value.is_array() || engine::view_of(value).has_value();
      case Form::Kind::tuple:
        return value.is_array() && value.length() == form.parts.size();
      case Form::Kind::record:
        return value.is_object() && !value.is_array() && !value.is_function() && !host_.wrappers().find(value);
      default:
        return false;
    }
  }

  /// What a plain copy would refuse, or turn into something else.
  std::optional<Value> read_on_request(engine::Value value, const Form& form) {
    switch (form.kind) {
      case Form::Kind::bigint:
      case Form::Kind::custom:
        if (value.is_bigint()) return copy_bigint(value);
        return std::nullopt;
      case Form::Kind::instance:
        host_.objects().record_of(value, form);  // Only for its error, which has the class's own name.
        return std::nullopt;
      case Form::Kind::shared_array:
        if (std::optional<Value> array = find_shared_array(host_, value)) return array;
        refuse_as_shared_array(value, form.element);
      case Form::Kind::script_object:
        if (!value.is_object()) boundary::refuse(value, "an object");
        return refer_to_object(host_.keep(value));
      case Form::Kind::promise:
        if (!suits(form, value)) boundary::refuse(value, "a promise");
        return hold_future(host_.futures().watch(value));
      default:
        return std::nullopt;
    }
  }

  Value read_other(engine::Value value, const Form& form) {
    const engine::Value parts = host_.bridge("takeApart").call({value});
    const engine::Value content = parts.at(1);
    switch (static_cast<Shape>(parts.at(0).to_int())) {
      case Shape::members:
        return read_members(content, form);
      case Shape::items:
        return read_items(content, form);
      case Shape::bytes:
        return std::span<const std::byte>(boundary::read_view(content));
      case Shape::substitute:
        return read(content, form);
      case Shape::refused:
        break;
    }
    throw ConversionError(kCopyable, content.to_string());
  }

  Value read_items(engine::Value list, const Form& form) {
    Value::Array items(count(list.length()));
    for (std::size_t index = 0; index < items.size(); ++index) {
      items[index] = read_part(list.at(index), index, part_of(form, index));
    }
    return items;
  }

  Value read_members(engine::Value keys_and_values, const Form& form) {
    Value::Object members(count(keys_and_values.length() / 2));
    std::size_t index = 0;
    for (auto& [key, member] : members) {
      key = keys_and_values.at(index++).to_string();
      member = read_part(keys_and_values.at(index++), key, part_of(form, 0));
    }
    return members;
  }

  Value read_part(engine::Value part, const auto& place, const Form& form) {
    try {
      return read(part, form);
    } catch (const ConversionError& error) {
      throw error.within(place);
    }
  }

  std::size_t count(std::size_t more) {
    values_ += more;
    if (values_ > kMaxValues) throw ConversionError(kCopyable, fmt::format("more than {} values", kMaxValues));
    return more;
  }

  Host& host_;
  /// Only compared. The frames of read() keep these from the collector.
  std::vector<const OpaqueJSValue*> ancestors_;
  std::size_t values_ = 0;
};

engine::Value to_script_object(Host& host, const Value::Object& members) {
  const engine::Value keys_and_values = host.context().array();
  std::size_t index = 0;
  for (const auto& [key, member] : members) {
    keys_and_values.set_at(index++, host.context().from(key));
    keys_and_values.set_at(index++, to_script(host, member));
  }
  return host.bridge("makeObject").call({keys_and_values});
}

}  // namespace

Value from_script(Host& host, engine::Value value, const Form& form) {
  return Reader(host).read(value, form);
}

bool asks_for_references(const Form& form) {
  if (form.kind == Form::Kind::function) return false;
  return form.kind == Form::Kind::script_object || form.kind == Form::Kind::shared_array ||
         form.kind == Form::Kind::promise ||
         std::ranges::any_of(form.parts, [](const Form* part) { return asks_for_references(*part); });
}

engine::Value to_script(Host& host, const Value& value) {
  using Kind = Value::Kind;
  engine::Context& context = host.context();
  if (const double* const number = ValueAccess::find<Kind::number>(value)) return context.from(*number);
  if (const auto* const foreign = ValueAccess::foreign_state(value)) return require_state(*foreign).to_script(host);
  switch (value.kind()) {
    case Kind::null:
      return context.null();
    case Kind::boolean:
      return context.from(value.boolean());
    case Kind::string:
      return context.from(value.string());
    case Kind::bytes:
      return context.bytes(value.bytes());
    case Kind::array:
      return to_script_array(host, value.array());
    case Kind::object:
      return to_script_object(host, value.object());
    case Kind::function:
      return host.find(require_state(ValueAccess::get<Kind::function>(value)));
    case Kind::promise:
      return host.promises().make(require_state(ValueAccess::get<Kind::promise>(value)));
    default:
      return context.undefined();
  }
}

engine::Value to_script_array(Host& host, std::span<const Value> items) {
  const engine::Value array = host.context().array();
  for (std::size_t index = 0; index < items.size(); ++index) {
    array.set_at(index, to_script(host, items[index]));
  }
  return array;
}

}  // namespace tickloop::host
