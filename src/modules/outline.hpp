#pragma once

// Parsing is most of what translating costs, and most code needs no change but for its uses of imports. This finds the
// stretches of a source that the parser can therefore step over. js/transform/skimming.ts is the other half.

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickloop::modules {

/// Offsets count UTF-16 code units.
struct Outline {
  /// A pair of brackets around nothing that js/transform rewrites but uses of imports, and no declaration that could
  /// hide one. It may be malformed: the engine finds that.
  struct Stretch {
    std::int32_t opener;
    std::int32_t closer;
    /// Its part of `uses`.
    std::int32_t first_use;
    std::int32_t end_of_uses;
  };

  /// js/transform/skimming.ts has the same.
  enum class Role : std::int32_t { value, callee, callee_after_statement };

  /// A variable whose name may be an import's.
  struct Use {
    std::int32_t start;
    std::int32_t end;
    Role role;
  };

  /// Both are in the order of their starts.
  std::vector<Stretch> stretches;
  std::vector<Use> uses;
};

/// Whatever is in doubt is left to the parser, so at worst the outline is empty. `text` must be UTF-8.
Outline outline_of(std::string_view text);

}  // namespace tickloop::modules
