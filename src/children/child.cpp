#include "children/child.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <utility>

namespace tickloop::children {
namespace {

/// The first version of the kernel's pidfd_info, which Debian's headers do not have yet.
struct PidfdInfo {
  static constexpr std::uint64_t kHasExit = 1U << 3U;

  std::uint64_t mask = kHasExit;
  std::array<std::uint32_t, 13> identities{};
  std::int32_t wait_status = 0;
};
constexpr unsigned long kGetPidfdInfo = _IOWR(0xFF, 11, PidfdInfo);

/// For a child that is gone because the host ignores SIGCHLD, or calls wait(). Linux keeps its status since 6.15.
Ending ending_of_reaped(int pidfd) {
  constexpr int kMostTries = 1000;
  constexpr useconds_t kPauseMicroseconds = 100;
  for (int tries = 0; tries < kMostTries; ++tries) {
    PidfdInfo info;
    if (ioctl(pidfd, kGetPidfdInfo, &info) < 0) break;
    if ((info.mask & PidfdInfo::kHasExit) != 0) {
      if (WIFSIGNALED(info.wait_status)) return {.signal = WTERMSIG(info.wait_status)};
      return {.status = WEXITSTATUS(info.wait_status)};
    }
    // Whoever is reaping it has not quite finished.
    usleep(kPauseMicroseconds);
  }
  return {.status = -ECHILD};
}

std::optional<Ending> reap(int pidfd, int flags) {
  siginfo_t info{};
  if (TEMP_FAILURE_RETRY(waitid(P_PIDFD, pidfd, &info, WEXITED | flags)) < 0) return ending_of_reaped(pidfd);
  if (info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? Ending{.status = info.si_status} : Ending{.signal = info.si_status};
}

/// Takes over the descriptor. With no thread to be had, the child stays a zombie until the process ends.
void reap_in_background(int pidfd) {
  constexpr std::size_t kStackSize = std::size_t{256} * 1024;
  const auto wait_and_close = [](void* argument) -> void* {
    const auto fd = static_cast<int>(reinterpret_cast<std::intptr_t>(argument));
    reap(fd, 0);
    ::close(fd);
    return nullptr;
  };
  // The loop made it non-blocking, and the wait would then end at once.
  fcntl(pidfd, F_SETFL, 0);
  sigset_t every_signal;
  sigfillset(&every_signal);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_attr_setsigmask_np(&attributes, &every_signal);
  void* const argument = reinterpret_cast<void*>(std::intptr_t{pidfd});  // NOLINT(performance-no-int-to-ptr)
  if (pthread_t thread{}; pthread_create(&thread, &attributes, wait_and_close, argument) != 0) ::close(pidfd);
  pthread_attr_destroy(&attributes);
}

}  // namespace

Child::Child(Child&& other) noexcept
    : pid_(other.pid_), pidfd_(std::exchange(other.pidfd_, -1)), ending_(other.ending_) {}

Child::~Child() {
  if (pidfd_ < 0) return;
  if (try_reap()) {
    ::close(pidfd_);
  } else {
    reap_in_background(pidfd_);
  }
}

int Child::kill(int signal) const {
  return syscall(SYS_pidfd_send_signal, pidfd_, signal, nullptr, 0) == 0 ? 0 : -errno;
}

const std::optional<Ending>& Child::try_reap() {
  if (!ending_) ending_ = reap(pidfd_, WNOHANG);
  return ending_;
}

void Child::wait() {
  if (!ending_) ending_ = reap(pidfd_, 0);
}

}  // namespace tickloop::children
