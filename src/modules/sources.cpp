#include "modules/sources.hpp"

#include <algorithm>

namespace tickloop::modules {
namespace {

std::optional<Cache> open_cache(bool use_cache) {
  const std::optional<std::string> folder = use_cache ? Cache::user_folder() : std::nullopt;
  return folder ? std::optional(Cache(*folder)) : std::nullopt;
}

JsxSettings jsx_settings(const JsxOptions& jsx) {
  return {!jsx.import_source.empty(), jsx.factory, jsx.fragment, jsx.import_source};
}

}  // namespace

Sources::Sources(const Options& options)
    : catalog(options.import_roots, jsx_settings(options.jsx)), compiler(open_cache(options.transform_cache)) {}

void Sources::prepare(std::vector<std::string> specifiers, const std::string& parent) {
  // What is prepared last is translated first.
  std::ranges::reverse(specifiers);
  for (std::string& specifier : specifiers) {
    try {
      const auto [origin, name, suffix] = catalog.resolve({.specifier = std::move(specifier), .parent = parent});
      if (origin == Resolution::Origin::builtin || is_json(name) || compiler.has_kept(name)) continue;
      if (prepared_.insert(name).second) compiler.prepare(name, catalog.read(name), catalog.dialect_of(name));
    } catch (const LoadError&) {
      continue;
    }
  }
}

std::optional<Sources::Place> Sources::locate(const std::string& id, int line, int column) {
  const auto position = compiler.from_engine(id, {line, column});
  if (!position) return std::nullopt;
  if (const auto origin = origins.find(id, *position)) {
    return Place{origin->file, origin->position.line, origin->position.column, std::string(origin->line)};
  }
  return Place{compiler.name(id), position->line, position->column,
               std::string(compiler.source(id).line(position->line))};
}

}  // namespace tickloop::modules
