#include "io/poller.hpp"

#include <pthread.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <cstdint>

#include "io/alarm.hpp"

namespace tickloop::io {
namespace {

void check(int status, const char* call) {
  if (status < 0) throw std::system_error(-status, std::generic_category(), call);
}

}  // namespace

Poller::Poller() : alarm_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK), "timerfd_create") {
  check(uv_loop_init(uv()), "uv_loop_init");
  watch(alarm_.get(), [this] {
    std::uint64_t expirations = 0;
    if (::read(alarm_.get(), &expirations, sizeof expirations) > 0) alarm_time_.reset();
  });
}

Poller::~Poller() {
  for (Watch& watch : watches_) {
    uv_close(reinterpret_cast<uv_handle_t*>(&watch.handle), nullptr);
  }
  // Closing a handle cancels its requests, so only work that is running in the pool can outlast this.
  uv_run(uv(), UV_RUN_NOWAIT);
  if (uv_loop_close(uv()) == 0) return;
  // That work reports to its loop, which must be there until it has. With no thread to be had, the loop is leaked.
  const auto finish = [](void* left) -> void* {
    const std::unique_ptr<uv_loop_t> loop(static_cast<uv_loop_t*>(left));
    uv_run(loop.get(), UV_RUN_DEFAULT);
    uv_loop_close(loop.get());
    return nullptr;
  };
  if (pthread_t thread{}; pthread_create(&thread, nullptr, finish, uv_.release()) == 0) pthread_detach(thread);
}

void Poller::watch(int fd, std::function<void()> on_readable) {
  Watch& watch = watches_.emplace_back(Watch{{}, std::move(on_readable)});
  watch.handle.data = &watch;
  if (const int status = uv_poll_init(uv(), &watch.handle, fd); status < 0) {
    watches_.pop_back();
    check(status, "uv_poll_init");
  }
  uv_poll_start(&watch.handle, UV_READABLE, [](uv_poll_t* handle, int /*status*/, int /*events*/) {
    static_cast<Watch*>(handle->data)->on_readable();
  });
}

void Poller::set_alarm(std::optional<loop::RealInstant> when) {
  if (when == alarm_time_) return;
  alarm_time_ = when;
  set_timer_descriptor(alarm_, when);
}

}  // namespace tickloop::io
