#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "modules/catalog.hpp"
#include "modules/compiler.hpp"
#include "modules/json.hpp"
#include "modules/source_map.hpp"

namespace tickloop::modules {

/// A place in a text from which a compiler or a bundler made a source.
struct OriginalPlace {
  /// A path, or a URL such as "webpack://app/main.ts".
  std::string file;
  Position position;
  /// Empty if neither the map nor an allowed file has the text.
  std::string_view line;
};

/// Follows the source map that a source names in a `sourceMappingURL` comment. It is read when it is first needed,
/// through the catalog. One that is absent, forbidden, malformed or too large counts as none, and nothing is thrown.
class Origins {
 public:
  Origins(const Catalog& catalog, const Compiler& compiler) : catalog_(catalog), compiler_(compiler) {}

  /// For a place in the source that the compiler knows by `id`.
  std::optional<OriginalPlace> find(const std::string& id, Position position);

 private:
  struct Original {
    /// As the map has it. Only those that a frame leads to are made into paths.
    std::string url;
    /// What the map holds of its text, until `text` is made.
    std::optional<std::string> content;
    std::unique_ptr<SourceText> text;
  };

  /// A map that is not an index of others has one of these.
  struct Section {
    Position start;
    SourceMap map;
    std::string root;
    std::vector<Original> originals;
  };

  struct Map {
    /// Where its relative URLs start from.
    std::string folder;
    /// In order. None if the source has no usable map.
    std::vector<Section> sections;
  };

  [[nodiscard]] Map read_map(const std::string& id) const;
  static Section read_section(Position start, const JsonValue& map);
  const SourceText& text_of(Original& original, const std::string& file) const;

  const Catalog& catalog_;
  const Compiler& compiler_;
  std::unordered_map<std::string, Map> maps_;
};

}  // namespace tickloop::modules
