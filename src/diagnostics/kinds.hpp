#pragma once

#include <string_view>

#include "tickloop/diagnostics.hpp"

namespace tickloop::diagnostics {

/// All that the reports know about a kind of pending work.
struct KindWords {
  /// The value of `kind` in JSON, which is public.
  std::string_view name;
  std::string_view plural;
  /// Completes "To let the script end, ...". A report gives each different one once.
  std::string_view remedy;
};

KindWords words_for(PendingWork::Kind kind);
std::string_view name_of(Disturbance::Kind kind);

}  // namespace tickloop::diagnostics
