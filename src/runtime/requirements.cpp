#include "runtime/requirements.hpp"

#include <fmt/core.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <vector>

namespace tickloop::runtime {
namespace {

/// With an older one, a host that waits on Runtime::fd() hangs.
void require_libuv() {
  constexpr unsigned kOldest = 0x01'2c'02;
  if (uv_version() >= kOldest) return;
  throw std::runtime_error(
      fmt::format("cannot run on libuv {}. The supported versions are 1.44.2 and later.", uv_version_string()));
}

void require_descriptors() {
  constexpr std::size_t kNeeded = 16;
  std::vector<int> opened;
  int failure = 0;
  while (opened.size() < kNeeded && failure == 0) {
    const int fd = eventfd(0, EFD_CLOEXEC);
    if (fd < 0) {
      failure = errno;
    } else {
      opened.push_back(fd);
    }
  }
  for (const int fd : opened) {
    ::close(fd);
  }
  if (failure == 0) return;

  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  throw std::system_error(failure, std::generic_category(),
                          fmt::format("not enough file descriptors: starting takes {}, and {} are free (ulimit -n {})",
                                      kNeeded, opened.size(), limit.rlim_cur));
}

std::size_t stack_size() {
  // For the main thread, pthread_getattr_np would parse /proc/self/maps.
  if (gettid() == getpid()) {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_cur;
  }
  pthread_attr_t attributes;
  if (const int failure = pthread_getattr_np(pthread_self(), &attributes)) {
    throw std::system_error(failure, std::generic_category(), "pthread_getattr_np");
  }
  std::size_t size = 0;
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  return size;
}

/// The engine keeps 128 KiB in reserve, and crashes if that leaves it nothing to start on.
void require_stack() {
  constexpr std::size_t kNeededKiB = 192;
  const std::size_t size_kib = stack_size() / 1024;
  if (size_kib >= kNeededKiB) return;
  throw std::runtime_error(fmt::format(
      "not enough stack: starting takes {} KiB, and this thread has {} KiB (see ulimit -s)", kNeededKiB, size_kib));
}

}  // namespace

void check_requirements() {
  thread_local constinit bool has_passed = false;
  if (has_passed) return;
  require_libuv();
  require_descriptors();
  require_stack();
  has_passed = true;
}

}  // namespace tickloop::runtime
