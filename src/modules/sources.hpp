#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "modules/catalog.hpp"
#include "modules/compiler.hpp"
#include "modules/origins.hpp"

namespace tickloop::modules {

/// What one runtime may load, and what it has loaded. It must outlive the context that runs the code.
struct Sources {
  Sources(const std::vector<std::filesystem::path>& import_roots, bool use_cache);

  struct Place {
    std::string file;
    int line;
    int column;
    std::string source_line;
  };
  /// Where a frame of the engine's lies in the user's own source, unless it is none of the user's. Runs no script.
  std::optional<Place> locate(const std::string& id, int line, int column);

  Catalog catalog;
  Compiler compiler;
  Origins origins{catalog, compiler};
};

}  // namespace tickloop::modules
