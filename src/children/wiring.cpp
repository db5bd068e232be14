#include "children/wiring.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace tickloop::children {

Wiring::~Wiring() {
  close_child_ends();
  for (std::size_t index = 0; index < size(); ++index) {
    close_pipe(index);
  }
}

int Wiring::add_nothing() {
  if (size() > STDERR_FILENO) {
    slots_.emplace_back();
    return 0;
  }
  const int fd = ::open("/dev/null", (slots_.empty() ? O_RDONLY : O_RDWR) | O_CLOEXEC);
  if (fd < 0) return -errno;
  slots_.push_back({.far = fd, .owns_far = true});
  return 0;
}

int Wiring::add_pipe() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) < 0) return -errno;
  slots_.push_back({.far = ends[1], .near = ends[0], .owns_far = true});
  return 0;
}

std::vector<int> Wiring::child_descriptors() const {
  std::vector<int> descriptors(size());
  std::ranges::transform(slots_, descriptors.begin(), &Slot::far);
  return descriptors;
}

void Wiring::close_child_ends() {
  for (Slot& slot : slots_) {
    if (std::exchange(slot.owns_far, false)) ::close(slot.far);
  }
}

int Wiring::take_pipe(std::size_t index) {
  return std::exchange(slots_[index].near, -1);
}

void Wiring::close_pipe(std::size_t index) {
  if (const int fd = take_pipe(index); fd >= 0) ::close(fd);
}

}  // namespace tickloop::children
