#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/context.hpp"

namespace tickloop::bindings {

/// The native half of js/core/modules: finding, reading and compiling sources, and mapping positions back to them.
/// It must outlive the context that it is bound to.
class Modules {
 public:
  Modules(const std::vector<std::filesystem::path>& import_roots, bool use_cache);
  ~Modules();

  /// Makes `source` importable as `specifier`.
  void add_source(const std::string& specifier, std::string source);

  struct Place {
    std::string file;
    int line;
    int column;
    std::string source_line;
  };
  /// Where a frame of the engine's lies in the user's own source, unless it is none of the user's. Runs no script.
  std::optional<Place> locate(const std::string& id, int line, int column);

  /// The object that js/core/modules/native.ts describes.
  engine::Value bind(engine::Context& context);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickloop::bindings
