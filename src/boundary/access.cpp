#include "boundary/access.hpp"

#include "engine/value.hpp"

namespace tickloop::boundary {

void require_access(bool allowed, std::string_view subject, std::string_view option) {
  if (allowed) return;
  throw engine::NativeError(engine::ErrorType::error, "ERR_ACCESS_DENIED",
                            "This script has no access to " + std::string(subject) +
                                ": its host has not turned on Options::" + std::string(option));
}

}  // namespace tickloop::boundary
