#include "tickloop/version.hpp"

namespace tickloop {

std::string_view version() {
  return TICKLOOP_VERSION;
}

}  // namespace tickloop
