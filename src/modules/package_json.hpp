#pragma once

#include <string>
#include <string_view>

#include "modules/json.hpp"

namespace tickloop::modules {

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

}  // namespace tickloop::modules
