#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "engine/context.hpp"
#include "modules/cache.hpp"
#include "modules/source_map.hpp"
#include "modules/source_text.hpp"
#include "modules/translator.hpp"

namespace tickloop::modules {

/// Code for the engine, which has not run yet. js/core/modules/native.ts says how each kind is run.
struct Compiled {
  enum class Format { module, commonjs, script };

  Format format;
  /// A function, or for a script its text.
  engine::Value code;
  /// An ES module's imports and exports, as JSON.
  std::string interface;
  /// Whether it had to be translated, as the modules that it imports then probably must.
  bool was_translated = false;
};

/// Turns sources into code by the shortest way: as they are, from the cache, or through the translator. It keeps each
/// source, so that reports show the text that ran even after its file has changed.
class Compiler {
 public:
  explicit Compiler(std::optional<Cache> cache) : cache_(std::move(cache)) {}

  /// Checks and keeps a text, and returns the id by which the other members and the engine's stack frames know it. That
  /// is its name, unless another text has had the name. Throws LoadError.
  std::string keep(const std::string& name, std::string bytes, const Dialect& dialect);

  [[nodiscard]] bool has_kept(const std::string& name) const { return scripts_.contains(name); }

  /// Throws SourceError for a fault in the text. Gives nothing if `should_stop` says so while it is being translated.
  std::optional<Compiled> compile(engine::Context& context, const std::string& id,
                                  const std::function<bool()>& should_stop);

  /// Has a source translated in the background, if compile() would need that. Throws LoadError.
  void prepare(const std::string& name, std::string bytes, const Dialect& dialect);

  /// The author's position for one in a stack frame. Nothing if the code there is tickloop's own.
  std::optional<Position> from_engine(const std::string& id, Position position);
  /// The author's position for one in a module's interface.
  Position from_interface(const std::string& id, Position position);
  [[nodiscard]] const std::string& name(const std::string& id) const { return scripts_.at(id).name; }
  [[nodiscard]] const SourceText& source(const std::string& id) const { return *scripts_.at(id).source; }

 private:
  struct Script {
    std::string name;
    std::unique_ptr<SourceText> source;
    Dialect dialect;
    int prologue_width = 0;
    MapChain edits;
    MapChain types;
  };

  Compiled instantiate(engine::Context& context, const std::string& id, const Translation& translation);

  std::optional<Cache> cache_;
  Translator translator_;
  std::unordered_map<std::string, Script> scripts_;
};

}  // namespace tickloop::modules
