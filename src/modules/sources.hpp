#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "modules/catalog.hpp"
#include "modules/compiler.hpp"
#include "modules/origins.hpp"
#include "tickloop/options.hpp"

namespace tickloop::modules {

/// What one runtime may load, and what it has loaded. It must outlive the context that runs the code.
struct Sources {
  explicit Sources(const Options& options);

  struct Place {
    std::string file;
    int line;
    int column;
    std::string source_line;
  };
  /// Where a frame of the engine's lies in the user's own source, unless it is none of the user's. Runs no script.
  std::optional<Place> locate(const std::string& id, int line, int column);

  /// Has what a module imports translated in the background. Whatever fails here is left for loading to report.
  void prepare(std::vector<std::string> specifiers, const std::string& parent);

  Catalog catalog;
  Compiler compiler;
  Origins origins{catalog, compiler};

 private:
  std::unordered_set<std::string> prepared_;
};

}  // namespace tickloop::modules
