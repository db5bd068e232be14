#pragma once

// The words for a disturbance. Each sentence leads up to "at", and the line that made the subject.

#include <string>

#include "loop/policy.hpp"
#include "schedules/schedule.hpp"
#include "tickloop/diagnostics.hpp"

namespace tickloop::schedules {

std::string stall_sentence(const Disturbance& stall, const PendingWork& subject);
/// `writes` is how many then arrived as one read.
std::string delay_sentence(const Disturbance& delay, const PendingWork& subject, int writes = 1);
std::string split_sentence(const Disturbance& split, const PendingWork& subject, const loop::Parcel& parcel);

}  // namespace tickloop::schedules
