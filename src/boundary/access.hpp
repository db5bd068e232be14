#pragma once

// A host's script gets nothing unless its Options grant it. Each check stands beside the call that it guards.

#include <string_view>

#include "tickloop/options.hpp"

namespace tickloop::boundary {

/// Unless `allowed`, gives script ERR_ACCESS_DENIED, naming the member of Options that the host has left off.
void require_access(bool allowed, std::string_view subject, std::string_view option);

inline void require_network(const Options& options) {
  require_access(options.network, "the network", "network");
}

}  // namespace tickloop::boundary
