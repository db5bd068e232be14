#include "host/marshal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "boundary/cast.hpp"
#include "host/host.hpp"
#include "host/value_access.hpp"

namespace tickloop::host {
namespace {

// Nothing can interrupt a copy, so these bound it. A sparse array, or a few objects that share their parts, would
// otherwise expand into billions of values.
constexpr std::size_t kMaxDepth = 128;
constexpr std::size_t kMaxValues = std::size_t{1} << 22U;

constexpr std::string_view kCopyable = "data that can be copied";

/// What takeApart() in js/core/host/bridge.ts finds a value to be.
enum class Shape { members, items, bytes, substitute, refused };

class Reader {
 public:
  explicit Reader(Host& host) : host_(host) {}

  Value read(engine::Value value) {
    if (value.is_number()) return value.to_number();
    if (value.is_string()) return value.to_string();
    if (value.is_boolean()) return value.to_boolean();
    if (value.is_undefined()) return {};
    if (value.is_null()) return nullptr;
    if (value.is_function()) return ValueAccess::make(host_.keep(value));

    if (std::ranges::count(ancestors_, value.raw()) > 0) throw ConversionError(kCopyable, "a circular reference");
    if (ancestors_.size() == kMaxDepth) {
      throw ConversionError(kCopyable, fmt::format("nested more than {} deep", kMaxDepth));
    }
    ancestors_.push_back(value.raw());
    Value copy = value.is_array() ? read_items(value) : read_other(value);
    ancestors_.pop_back();
    return copy;
  }

 private:
  Value read_other(engine::Value value) {
    const engine::Value parts = host_.bridge("takeApart").call({value});
    const engine::Value content = parts.at(1);
    switch (static_cast<Shape>(parts.at(0).to_int())) {
      case Shape::members:
        return read_members(content);
      case Shape::items:
        return read_items(content);
      case Shape::bytes:
        return std::span<const std::byte>(boundary::read_view(content));
      case Shape::substitute:
        return read(content);
      case Shape::refused:
        break;
    }
    throw ConversionError(kCopyable, content.to_string());
  }

  Value read_items(engine::Value list) {
    Value::Array items(count(list.length()));
    for (std::size_t index = 0; index < items.size(); ++index) {
      items[index] = read_part(list.at(index), index);
    }
    return items;
  }

  Value read_members(engine::Value keys_and_values) {
    Value::Object members(count(keys_and_values.length() / 2));
    std::size_t index = 0;
    for (auto& [key, member] : members) {
      key = keys_and_values.at(index++).to_string();
      member = read_part(keys_and_values.at(index++), key);
    }
    return members;
  }

  Value read_part(engine::Value part, const auto& place) {
    try {
      return read(part);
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

Value from_script(Host& host, engine::Value value) {
  return Reader(host).read(value);
}

engine::Value to_script(Host& host, const Value& value) {
  using Kind = Value::Kind;
  engine::Context& context = host.context();
  switch (value.kind()) {
    case Kind::undefined:
      break;
    case Kind::null:
      return context.null();
    case Kind::boolean:
      return context.from(value.boolean());
    case Kind::number:
      return context.from(value.number());
    case Kind::string:
      return context.from(value.string());
    case Kind::bytes:
      return context.bytes(value.bytes());
    case Kind::array:
      return to_script_array(host, value.array());
    case Kind::object:
      return to_script_object(host, value.object());
    case Kind::function:
      return host.find(*ValueAccess::get<Kind::function>(value));
    case Kind::promise:
      return host.promises().make(*ValueAccess::get<Kind::promise>(value));
  }
  return context.undefined();
}

engine::Value to_script_array(Host& host, std::span<const Value> items) {
  const engine::Value array = host.context().array();
  for (std::size_t index = 0; index < items.size(); ++index) {
    array.set_at(index, to_script(host, items[index]));
  }
  return array;
}

}  // namespace tickloop::host
