#pragma once

// A schedule as one shell word. docs/explore.md describes the format, which people keep in their tests.

#include <string>
#include <string_view>

#include "schedules/schedule.hpp"

namespace tickloop::schedules {

std::string to_token(const Schedule& schedule);
/// Throws std::invalid_argument, which says what is wrong with it.
Schedule parse_token(std::string_view token);

}  // namespace tickloop::schedules
