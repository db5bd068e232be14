#include "modules/sources.hpp"

namespace tickloop::modules {
namespace {

std::optional<Cache> open_cache(bool use_cache) {
  const std::optional<std::string> folder = use_cache ? Cache::user_folder() : std::nullopt;
  return folder ? std::optional(Cache(*folder)) : std::nullopt;
}

}  // namespace

Sources::Sources(const std::vector<std::filesystem::path>& import_roots, bool use_cache)
    : catalog(import_roots), compiler(open_cache(use_cache)) {}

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
