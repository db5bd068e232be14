#include "io/output.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "io/signals.hpp"

namespace tickloop::io {
namespace {

int write_whole(int fd, std::string_view data) {
  while (!data.empty()) {
    const ssize_t written = ::write(fd, data.data(), data.size());
    if (written >= 0) {
      data.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = fd, .events = POLLOUT};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace

int write_all(int fd, std::string_view data) {
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  sigset_t usual_mask;
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &usual_mask);
  const int error = write_whole(fd, data);
  if (error == EPIPE && has_default_action(SIGPIPE)) {
    const timespec no_wait{};
    sigtimedwait(&broken_pipe, nullptr, &no_wait);
  }
  pthread_sigmask(SIG_SETMASK, &usual_mask, nullptr);
  return error;
}

}  // namespace tickloop::io
