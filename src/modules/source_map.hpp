#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "modules/errors.hpp"

namespace tickloop::modules {

/// Leads from places in generated code to places in the texts that it was made from.
class SourceMap {
 public:
  /// Takes the `mappings` field of a source map (ECMA-426). Whatever follows a malformed segment is ignored.
  explicit SourceMap(std::string_view mappings);

  /// A place in one of the map's sources.
  struct Original {
    int source;
    Position position;
  };

  /// The start of the segment that holds a place. Nothing if none on its line does, or that one has no source.
  [[nodiscard]] std::optional<Original> find(Position generated) const;

  /// For a map of one source. Text after a segment is taken to be copied unchanged, so an empty map changes nothing.
  [[nodiscard]] Position original(Position generated) const;

 private:
  struct Segment {
    Position generated;
    Position original;
    /// Counts from 1.
    int source = 1;

    auto operator<=>(const Segment&) const = default;
  };

  std::vector<Segment> segments_;
  /// Where generated code that has no original begins, in order.
  std::vector<Position> gaps_;
};

/// Leads back through several steps of generating, whose mappings have a space between them, the last step's first.
class MapChain {
 public:
  MapChain() = default;
  explicit MapChain(std::string mappings) : mappings_(std::move(mappings)) {}

  /// Decodes the mappings on first use.
  Position original(Position generated);

 private:
  std::string mappings_;
  std::vector<SourceMap> steps_;
};

}  // namespace tickloop::modules
