#include "modules/package_json.hpp"

#include <fmt/core.h>

#include <utility>

#include "modules/errors.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {

std::string Package::manifest_path() const {
  return join(folder, "package.json");
}

Package parse_package(std::string folder, std::string_view text) {
  Package package{.folder = std::move(folder)};
  const ParsedJson parsed = parse_json_tree(text);
  if (!parsed.fault.empty()) {
    throw LoadError("ERR_INVALID_PACKAGE_CONFIG",
                    fmt::format("Invalid package config {}: {}", package.manifest_path(), parsed.fault));
  }
  const JsonValue& root = parsed.root;
  package.name = root.string_member("name");
  package.main = root.string_member("main");
  package.type = root.string_member("type");
  // As in Node, a boolean or a number leaves the package to its `main`.
  const JsonValue* exports = root.member("exports");
  if (exports != nullptr && exports->kind != JsonValue::Kind::other) package.exports = *exports;
  if (const JsonValue* imports = root.member("imports")) package.imports = *imports;
  return package;
}

}  // namespace tickloop::modules
