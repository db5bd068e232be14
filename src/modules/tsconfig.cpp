#include "modules/tsconfig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "modules/errors.hpp"
#include "modules/json.hpp"
#include "modules/paths.hpp"
#include "modules/source_text.hpp"

namespace tickloop::modules {
namespace {

constexpr std::size_t kConfigLimit = 4 * kMebibyte;
constexpr std::size_t kLongestChain = 64;
constexpr std::array<std::string_view, 4> kJsxMembers = {"jsx", "jsxFactory", "jsxFragmentFactory", "jsxImportSource"};
constexpr std::array<std::string_view, 6> kJsxModes = {"",          "preserve",     "react",
                                                       "react-jsx", "react-jsxdev", "react-native"};

LoadError invalid_config(const std::string& path, std::string_view reason) {
  return {"ERR_INVALID_TSCONFIG", fmt::format("Invalid TypeScript config {}: {}", path, reason)};
}

JsonValue parse_config(const std::string& path) {
  const SourceText source(read_file(path, kConfigLimit), path);
  const std::string text = blank_comments(source.text());
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) return {};
  ParsedJson parsed = parse_json_tree(text);
  if (parsed.root.kind == JsonValue::Kind::object) return std::move(parsed.root);
  if (parsed.fault.empty()) throw invalid_config(path, "it must hold an object");
  throw invalid_config(path, describe_json_fault(parsed, text));
}

std::string text_of_member(const JsonValue& value, std::string_view name, const std::string& path) {
  if (value.kind == JsonValue::Kind::string || value.kind == JsonValue::Kind::null) return value.text;
  throw invalid_config(path, fmt::format(R"("{}" must be a string)", name));
}

/// A list's elements, or the one value that stands in its place.
std::span<const JsonValue> one_or_more(const JsonValue* value) {
  if (value == nullptr || value->kind == JsonValue::Kind::null) return {};
  return value->kind == JsonValue::Kind::array ? std::span(value->children) : std::span(value, 1);
}

/// tsc takes the value of "jsx" in any case.
std::string checked_mode(std::string mode, const std::string& path) {
  for (char& letter : mode) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  if (std::ranges::find(kJsxModes, mode) != kJsxModes.end()) return mode;
  throw invalid_config(path, R"("jsx" must be "react", "react-jsx", "react-jsxdev", "react-native" or "preserve")");
}

/// As for a package's scope, the search does not leave node_modules.
std::optional<std::string> nearest_config(std::string_view source) {
  for (std::string_view folder = folder_of(source); name_of(folder) != "node_modules"; folder = folder_of(folder)) {
    for (const std::string_view name : {"tsconfig.json", "jsconfig.json"}) {
      if (std::string path = join(folder, name); kind_of(path) == FileKind::file) return path;
    }
    if (folder.size() <= 1) break;
  }
  return std::nullopt;
}

}  // namespace

JsxSettings TsConfigs::apply(const std::string& source, JsxSettings settings) {
  const std::optional<std::string> path = nearest_config(source);
  if (!path) return settings;
  JsxMembers members = members_of(*path);
  const auto take = [&members](std::string_view name, std::string& setting) {
    if (!members[name].empty()) setting = members[name];
    return !members[name].empty();
  };
  take("jsxFragmentFactory", settings.fragment);
  if (take("jsxFactory", settings.factory)) settings.is_automatic = false;
  if (take("jsxImportSource", settings.import_source)) settings.is_automatic = true;
  if (members["jsx"] == "react") settings.is_automatic = false;
  if (members["jsx"].starts_with("react-jsx")) settings.is_automatic = true;
  return settings;
}

/// Some project templates keep nothing in tsconfig.json but references to the files that have the options.
const TsConfigs::JsxMembers& TsConfigs::members_of(const std::string& path) {
  const Config& config = read(path);
  if (!config.members.empty()) return config.members;
  for (const std::string& reference : config.references) {
    if (kind_of(reference) == FileKind::file && !read(reference).members.empty()) return read(reference).members;
  }
  return config.members;
}

// NOLINTNEXTLINE(misc-no-recursion): kLongestChain bounds it.
const TsConfigs::Config& TsConfigs::read(const std::string& path, std::vector<std::string> chain) {
  if (const auto known = configs_.find(path); known != configs_.end()) return known->second;
  if (std::ranges::find(chain, path) != chain.end()) throw invalid_config(path, R"("extends" leads back to it)");
  if (chain.size() >= kLongestChain) {
    throw invalid_config(path, fmt::format(R"("extends" passes the limit of {} files)", kLongestChain));
  }
  chain.push_back(path);

  const JsonValue root = parse_config(path);
  Config config;
  for (const JsonValue& base : one_or_more(root.member("extends"))) {
    for (const auto& [name, value] : read(find_base(text_of_member(base, "extends", path), path), chain).members) {
      config.members[name] = value;
    }
  }
  const JsonValue* options = root.member("compilerOptions");
  for (const std::string_view name : kJsxMembers) {
    const JsonValue* value = options == nullptr ? nullptr : options->member(name);
    if (value == nullptr) continue;
    const std::string text = text_of_member(*value, name, path);
    config.members[name] = name == "jsx" ? checked_mode(text, path) : text;
  }
  for (const JsonValue& reference : one_or_more(root.member("references"))) {
    std::string project = join(folder_of(path), reference.string_member("path"));
    // A project in another folder is for that folder's files.
    if (folder_of(project) == folder_of(path)) config.references.push_back(std::move(project));
  }
  return configs_.emplace(path, std::move(config)).first->second;
}

std::string TsConfigs::find_base(const std::string& specifier, const std::string& path) {
  std::string name = specifier;
  std::ranges::replace(name, '\\', '/');
  for (const std::string& candidate : {name, name + "/tsconfig.json"}) {
    try {
      std::string file = resolver_.resolve({candidate, path, RequestKind::require, true, {".json"}});
      if (file.ends_with(".json")) return file;
    } catch (const LoadError&) {  // NOLINT(bugprone-empty-catch): the error below says it better.
    }
  }
  throw invalid_config(path, fmt::format("cannot find '{}', which it extends", specifier));
}

}  // namespace tickloop::modules
