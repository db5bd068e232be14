#pragma once

#include <cstdlib>
#include <ctime>
#include <optional>
#include <string>

namespace tickloop::cli {

/// For Options::set_time_zone.
inline void set_time_zone(const std::optional<std::string>& zone) {
  if (zone) {
    setenv("TZ", zone->c_str(), 1);
  } else {
    unsetenv("TZ");
  }
  tzset();
}

}  // namespace tickloop::cli
