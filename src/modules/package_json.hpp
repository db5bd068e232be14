#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickloop::modules {

/// A JSON value, with as much detail as `exports` and `imports` need. An object's members keep their order.
struct JsonValue {
  enum class Kind { null, string, array, object, other };

  Kind kind = Kind::null;
  std::string key;   ///< This value's name in the object that holds it.
  std::string text;  ///< A string's content, or how a number or boolean is spelled.
  std::vector<JsonValue> children;

  /// As in JSON.parse, the last of several members with one name counts.
  [[nodiscard]] const JsonValue* member(std::string_view name) const;
};

/// What resolution reads from a package.json.
struct Package {
  std::string folder;
  std::string name;
  std::string main;
  std::string type;
  JsonValue exports;
  JsonValue imports;

  [[nodiscard]] std::string manifest_path() const;
  [[nodiscard]] bool has_exports() const { return exports.kind != JsonValue::Kind::null; }
};

/// Throws LoadError if the text is not JSON, or nests more than 64 deep.
Package parse_package(std::string folder, std::string_view text);

/// The offset of the first byte that keeps `text` from being JSON.
std::optional<std::size_t> find_json_fault(std::string_view text);

}  // namespace tickloop::modules
