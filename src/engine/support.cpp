#include "engine/support.hpp"

#include <jsc/jsc.h>

#include <stdexcept>

namespace tickloop::engine {

std::string version() {
  using std::to_string;
  return to_string(jsc_get_major_version()) + '.' + to_string(jsc_get_minor_version()) + '.' +
         to_string(jsc_get_micro_version());
}

void refuse(std::string_view reason) {
  throw std::runtime_error("cannot run on JavaScriptCore " + version() + ": " + std::string(reason) +
                           ". The supported versions are " TICKLOOP_ENGINE_VERSIONS ".");
}

void require_option(std::string_view name, bool was_set) {
  if (!was_set) refuse("it does not accept the option " + std::string(name));
}

void require_supported_version() {
  const unsigned major = jsc_get_major_version();
  const unsigned series = jsc_get_minor_version();
  if (major < 2 || (major == 2 && series < TICKLOOP_OLDEST_SERIES)) refuse("it is too old");
  if (major > 2 || series > TICKLOOP_NEWEST_SERIES) refuse("it is newer than this release of tickloop");
}

}  // namespace tickloop::engine
