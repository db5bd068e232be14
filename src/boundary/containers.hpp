#pragma once

// The casts of values that have parts: arrays, dictionaries, tuples and records. All are copied.

#include <map>
#include <tuple>

#include "boundary/cast.hpp"

namespace tickloop::boundary {

/// Rethrows the ConversionError that is being handled, naming the part that it was about. Other errors pass unchanged.
[[noreturn]] void rethrow_within(std::size_t index);
[[noreturn]] void rethrow_within(std::string_view key);

template <class T>
T part_from_script(engine::Value part, auto place) {
  try {
    return from_script<T>(part);
  } catch (...) {
    rethrow_within(place);
  }
}

template <class Item>
struct Cast<std::vector<Item>> {
  static bool accepts(engine::Value value) { return value.is_array(); }
  static std::vector<Item> from(engine::Value value) {
    static_assert(!std::is_base_of_v<engine::Value, Item>, "the collector cannot see into a vector");
    if (!accepts(value)) refuse(value, "an array");
    std::vector<Item> items;
    for (const std::size_t length = value.length(); items.size() < length;) {
      items.push_back(part_from_script<Item>(value.at(items.size()), items.size()));
    }
    return items;
  }
  static const OpaqueJSValue* to(engine::Context& context, std::vector<Item> items) {
    const engine::Value array = context.array();
    for (std::size_t index = 0; index < items.size(); ++index) {
      array.set_at(index, to_script(context, std::move(items[index])));
    }
    return array.raw();
  }
  static std::string name(NamedTypes& types) { return "Array<" + Cast<Item>::name(types) + ">"; }
};

template <class Member>
struct Cast<std::map<std::string, Member>> {
  static std::map<std::string, Member> from(engine::Value value) {
    if (!value.is_object()) refuse(value, "an object");
    std::map<std::string, Member> members;
    for (const std::string& key : value.keys()) {
      members.emplace(key, part_from_script<Member>(value.get(key), std::string_view(key)));
    }
    return members;
  }
  static const OpaqueJSValue* to(engine::Context& context, const std::map<std::string, Member>& members) {
    const engine::Value object = context.object();
    for (const auto& [key, member] : members) {
      object.set(key, to_script(context, member));
    }
    return object.raw();
  }
  static std::string name(NamedTypes& types) { return "Record<string, " + Cast<Member>::name(types) + ">"; }
};

std::string tuple_of_names(std::initializer_list<std::string> names);

/// For results only. It is cheaper to make than a record.
template <class... Items>
struct Cast<std::tuple<Items...>> {
  static const OpaqueJSValue* to(engine::Context& context, std::tuple<Items...> items) {
    const engine::Value array = context.array();
    std::size_t index = 0;
    std::apply([&](Items&... item) { (array.set_at(index++, to_script(context, std::move(item))), ...); }, items);
    return array.raw();
  }
  static std::string name(NamedTypes& types) { return tuple_of_names({Cast<Items>::name(types)...}); }
};

/// A struct crosses as an object once it has a name and lists its fields:
///
///     struct Size {
///       int columns = 0;
///       int rows = 0;
///
///       static constexpr auto kScriptName = "Size";
///       static void fields(auto field) {
///         field("columns", &Size::columns);
///         field("rows", &Size::rows);
///       }
///     };
template <class T>
concept Record = requires { T::kScriptName; };

/// One line of an interface.
std::string declare_field(std::string_view name, const std::string& type);

template <Record T>
struct Cast<T> {
  static bool accepts(engine::Value value) { return value.is_object(); }

  static T from(engine::Value value) {
    if (!accepts(value)) refuse(value, "an object");
    T record{};
    T::fields([&]<class Field, class Owner>(std::string_view name, Field Owner::* field) {
      record.*field = part_from_script<Field>(value.get(name), name);
    });
    return record;
  }

  static const OpaqueJSValue* to(engine::Context& context, T record) {
    const engine::Value object = context.object();
    T::fields(
        [&](std::string_view name, auto field) { object.set(name, to_script(context, std::move(record.*field))); });
    return object.raw();
  }

  static std::string name(NamedTypes& types) {
    std::string body;
    T::fields([&]<class Field, class Owner>(std::string_view name, Field Owner::* /*field*/) {
      body += declare_field(name, Cast<Field>::name(types));
    });
    types[T::kScriptName] = body;
    return T::kScriptName;
  }
};

}  // namespace tickloop::boundary
