#include "modules/package_targets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "modules/errors.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {
namespace {

using Kind = JsonValue::Kind;

constexpr std::string_view kInvalidTarget = "ERR_INVALID_PACKAGE_TARGET";

/// Whether a path has a segment that could lead out of a package, however it is spelled.
bool has_forbidden_segment(std::string_view path) {
  std::string plain = percent_decode(path);
  std::ranges::transform(plain, plain.begin(), [](unsigned char byte) {  //
    return static_cast<char>(byte == '\\' ? '/' : std::tolower(byte));
  });
  plain = '/' + plain + '/';
  const auto has = [&plain](std::string_view segment) { return plain.find(segment) != std::string::npos; };
  return has("/./") || has("/../") || has("/node_modules/");
}

/// One lookup of a request in the `exports` or `imports` of a package.
class Lookup {
 public:
  Lookup(const Package& package, std::string_view field, std::string_view request, RequestKind kind)
      : package_(package), field_(field), request_(request), kind_(kind) {}

  /// A target. Empty if the package excludes the request with null, and nothing if no condition applies.
  using Outcome = std::optional<std::string>;

  /// Picks the entry for the request: the exact one, or else the most specific pattern.
  Outcome in_map(const TargetMap& map) {
    if (const JsonValue* exact = map.exact(request_)) return follow(*exact);

    const JsonValue* best = nullptr;
    const auto specificity = [](const JsonValue& entry) { return std::pair(entry.key.find('*'), entry.key.size()); };
    for (const std::size_t index : map.patterns()) {
      const JsonValue& entry = map.value().children[index];
      const std::optional<std::string_view> wildcard = match(entry.key);
      if (!wildcard || (best != nullptr && specificity(entry) < specificity(*best))) continue;
      best = &entry;
      wildcard_ = wildcard;
    }
    return best != nullptr ? follow(*best) : std::nullopt;
  }

  [[nodiscard]] Outcome follow(const JsonValue& target) const {
    switch (target.kind) {
      case Kind::null:
        return "";
      case Kind::string:
        return expand(target.text);
      case Kind::array:
        return first_valid(target);
      case Kind::object:
        return by_condition(target);
      case Kind::other:
        break;
    }
    throw invalid_target(target.text);
  }

  [[nodiscard]] LoadError invalid_config(std::string_view reason) const {
    return {"ERR_INVALID_PACKAGE_CONFIG",
            fmt::format("Invalid package config {}: \"{}\" {}", package_.manifest_path(), field_, reason)};
  }

 private:
  /// What the one `*` of a pattern stands for.
  [[nodiscard]] std::optional<std::string_view> match(std::string_view pattern) const {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos || star != pattern.rfind('*') || request_.size() < pattern.size()) return {};
    if (!request_.starts_with(pattern.substr(0, star)) || !request_.ends_with(pattern.substr(star + 1))) return {};
    return request_.substr(star, request_.size() - pattern.size() + 1);
  }

  [[nodiscard]] std::string expand(std::string_view target) const {
    const bool is_local = target.starts_with("./");
    const bool is_package = field_ == "imports" && !target.empty() && !is_relative(target) &&
                            !target.starts_with('/') && target.find(':') == std::string_view::npos;
    if (is_local ? has_forbidden_segment(target.substr(2)) : !is_package) throw invalid_target(target);
    if (!wildcard_) return std::string(target);

    std::string expanded;
    for (const char& character : target) {
      expanded += character == '*' ? *wildcard_ : std::string_view(&character, 1);
      if (expanded.size() > kLongestTarget) throw invalid_target(target.substr(0, 100));
    }
    // Checking the result, and not just the wildcard, also catches a ".." that the two make together.
    if (is_local && has_forbidden_segment(std::string_view(expanded).substr(2))) {
      throw LoadError("ERR_INVALID_MODULE_SPECIFIER",
                      fmt::format("Invalid module \"{}\": it is not a valid match for a pattern in the \"{}\" of {}",
                                  request_, field_, package_.manifest_path()),
                      engine::ErrorType::type_error);
    }
    return expanded;
  }

  [[nodiscard]] Outcome first_valid(const JsonValue& alternatives) const {
    if (alternatives.children.empty()) return "";
    Outcome outcome;
    std::optional<LoadError> failure;
    for (const JsonValue& alternative : alternatives.children) {
      try {
        Outcome next = follow(alternative);
        if (!next) continue;
        if (!next->empty()) return next;
        outcome = next;
        failure.reset();
      } catch (const LoadError& error) {
        if (error.code() != kInvalidTarget) throw;
        failure = error;
      }
    }
    if (failure) throw LoadError(*failure);
    return outcome;
  }

  [[nodiscard]] Outcome by_condition(const JsonValue& conditions) const {
    for (const JsonValue& entry : conditions.children) {
      const bool is_numeric = !entry.key.empty() && entry.key.find_first_not_of("0123456789") == std::string::npos;
      if (is_numeric) throw invalid_config("cannot contain numeric property keys");
    }
    const std::string_view own = kind_ == RequestKind::import ? "import" : "require";
    for (const JsonValue& entry : conditions.children) {
      if (entry.key != own && entry.key != "node" && entry.key != "module-sync" && entry.key != "default") continue;
      if (Outcome outcome = follow(entry)) return outcome;
    }
    return std::nullopt;
  }

  [[nodiscard]] LoadError invalid_target(std::string_view target) const {
    return {std::string(kInvalidTarget),
            fmt::format(R"(Invalid "{}" target "{}" defined for '{}' in the package config {})", field_, target,
                        request_, package_.manifest_path())};
  }

  /// No longer path can be opened.
  static constexpr std::size_t kLongestTarget = 4096;

  const Package& package_;
  std::string_view field_;
  std::string_view request_;
  RequestKind kind_;
  std::optional<std::string_view> wildcard_;
};

}  // namespace

std::string export_target(const Package& package, std::string_view subpath, RequestKind kind) {
  Lookup lookup(package, "exports", subpath, kind);
  const TargetMap& exports = package.exports;

  Lookup::Outcome target;
  if (exports.subpath_count() > 0) {
    if (exports.subpath_count() < exports.value().children.size()) {
      throw lookup.invalid_config("cannot contain some keys starting with '.' and some not");
    }
    target = lookup.in_map(exports);
  } else if (subpath == ".") {
    target = lookup.follow(exports.value());
  }
  if (target && !target->empty()) return *target;

  const std::string fault = subpath == "."
                                ? R"(No "exports" main defined)"
                                : fmt::format(R"(Package subpath '{}' is not defined by "exports")", subpath);
  throw LoadError("ERR_PACKAGE_PATH_NOT_EXPORTED", fmt::format("{} in {}", fault, package.manifest_path()));
}

std::string import_target(const Package& package, std::string_view specifier, RequestKind kind) {
  const Lookup::Outcome target = Lookup(package, "imports", specifier, kind).in_map(package.imports);
  if (target && !target->empty()) return *target;
  throw LoadError(
      "ERR_PACKAGE_IMPORT_NOT_DEFINED",
      fmt::format(R"(Package import specifier "{}" is not defined in package {})", specifier, package.manifest_path()),
      engine::ErrorType::type_error);
}

}  // namespace tickloop::modules
