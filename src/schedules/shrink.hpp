#pragma once

#include <functional>

#include "schedules/schedule.hpp"

namespace tickloop::schedules {

enum class Shrinking { fewest, fewest_and_shortest };

/// Gives disturbances that still fail, and that no longer do without any one of them. With `fewest_and_shortest`, each
/// also no longer does if it is a millisecond shorter. `failing` is not tried again.
Disturbances shrink(Disturbances failing, Shrinking goal, const std::function<bool(const Disturbances&)>& fails);

}  // namespace tickloop::schedules
