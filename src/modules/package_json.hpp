#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "modules/json.hpp"

namespace tickloop::modules {

/// A package's `exports` or `imports`. It is indexed, since a package of icons has an entry for each of thousands.
class TargetMap {
 public:
  TargetMap() = default;
  explicit TargetMap(JsonValue value);

  [[nodiscard]] const JsonValue& value() const { return value_; }
  /// The entry with this key, unless it is a pattern.
  [[nodiscard]] const JsonValue* exact(std::string_view key) const;
  /// The indices, among the value's children, of the entries whose keys have a `*`.
  [[nodiscard]] const std::vector<std::size_t>& patterns() const { return patterns_; }
  /// How many keys start with a dot.
  [[nodiscard]] std::size_t subpath_count() const { return subpath_count_; }

 private:
  JsonValue value_;
  std::map<std::string, std::size_t, std::less<>> exact_;
  std::vector<std::size_t> patterns_;
  std::size_t subpath_count_ = 0;
};

/// What resolution reads from a package.json.
struct Package {
  std::string folder;
  std::string name;
  std::string main;
  std::string type;
  TargetMap exports;
  TargetMap imports;

  [[nodiscard]] std::string manifest_path() const;
  [[nodiscard]] bool has_exports() const { return exports.value().kind != JsonValue::Kind::null; }
};

/// Throws LoadError if the text is not JSON, or nests more than 64 deep.
Package parse_package(std::string folder, std::string_view text);

}  // namespace tickloop::modules
