#include "modules/package_json.hpp"

#include <fmt/core.h>

#include <utility>

#include "modules/errors.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {

TargetMap::TargetMap(JsonValue value) : value_(std::move(value)) {
  if (value_.kind != JsonValue::Kind::object) return;
  for (std::size_t index = 0; index < value_.children.size(); ++index) {
    const std::string& key = value_.children[index].key;
    if (key.starts_with('.')) ++subpath_count_;
    if (key.find('*') == std::string::npos) {
      exact_[key] = index;
    } else {
      patterns_.push_back(index);
    }
  }
}

const JsonValue* TargetMap::exact(std::string_view key) const {
  const auto found = exact_.find(key);
  return found == exact_.end() ? nullptr : &value_.children[found->second];
}

std::string Package::manifest_path() const {
  return join(folder, "package.json");
}

Package parse_package(std::string folder, std::string_view text) {
  Package package{.folder = std::move(folder)};
  const ParsedJson parsed = parse_json_tree(text);
  if (!parsed.fault.empty()) {
    throw LoadError("ERR_INVALID_PACKAGE_CONFIG", fmt::format("Invalid package config {}: {}", package.manifest_path(),
                                                              describe_json_fault(parsed, text)));
  }
  const JsonValue& root = parsed.root;
  package.name = root.string_member("name");
  package.main = root.string_member("main");
  package.type = root.string_member("type");
  // As in Node, a boolean or a number leaves the package to its `main`.
  const JsonValue* exports = root.member("exports");
  if (exports != nullptr && exports->kind != JsonValue::Kind::other) package.exports = TargetMap(*exports);
  if (const JsonValue* imports = root.member("imports")) package.imports = TargetMap(*imports);
  return package;
}

}  // namespace tickloop::modules
