#pragma once

#include <string_view>
#include <vector>

#include "modules/errors.hpp"

namespace tickloop::modules {

/// Leads from places in generated code to places in the one text that it was made from.
class SourceMap {
 public:
  /// Takes the `mappings` field of a source map (ECMA-426). Whatever follows a malformed segment is ignored.
  explicit SourceMap(std::string_view mappings);

  /// Text after a segment is taken to be copied unchanged, so an empty map changes nothing.
  [[nodiscard]] Position original(Position generated) const;

 private:
  struct Segment {
    Position generated;
    Position original;

    auto operator<=>(const Segment&) const = default;
  };

  std::vector<Segment> segments_;
};

}  // namespace tickloop::modules
