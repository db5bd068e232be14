#include "io/alarm.hpp"

#include <sys/timerfd.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace tickloop::io {

Alarm::Alarm(Poller& poller, std::function<void()> on_ring)
    : timer_(std::make_shared<const Descriptor>(timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC),
                                                "timerfd_create")) {
  poller.watch(timer_->get(), [timer = timer_, on_ring = std::move(on_ring)] {
    std::uint64_t rings = 0;
    if (::read(timer->get(), &rings, sizeof rings) > 0) on_ring();
  });
}

void Alarm::set(std::optional<loop::RealInstant> when) const {
  set_timer_descriptor(*timer_, when);
}

void set_timer_descriptor(const Descriptor& timer, std::optional<loop::RealInstant> when) {
  itimerspec setting{};
  if (when) {
    // All zeros would turn it off.
    const auto since_boot = std::max(when->time_since_epoch(), loop::Duration(1));
    const auto seconds = std::chrono::floor<std::chrono::seconds>(since_boot);
    setting.it_value = {.tv_sec = seconds.count(), .tv_nsec = (since_boot - seconds).count()};
  }
  timerfd_settime(timer.get(), TFD_TIMER_ABSTIME, &setting, nullptr);
}

}  // namespace tickloop::io
