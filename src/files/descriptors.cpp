#include "files/descriptors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <utility>

#include "tickloop/options.hpp"

namespace tickloop::files {
namespace {

bool is_standard(int fd) {
  return fd >= STDIN_FILENO && fd <= STDERR_FILENO;
}

/// Only a descriptor that is not closed on exec can have come from the parent. None of tickloop's own is such.
bool is_inherited(int fd) {
  return fcntl(fd, F_GETFD) == 0;
}

/// The other end sees the stream close, but no later file takes its number and gets the console's output.
void replace_with_null_device(int fd) {
  const int null_device = ::open("/dev/null", O_RDWR | O_CLOEXEC);
  if (null_device < 0) return;
  dup2(null_device, fd);
  ::close(null_device);
}

}  // namespace

bool Interruption::wait_for(int fd, short events) {
  std::unique_lock lock(mutex_);
  if (is_raised_) return false;
  if (!event_) event_.emplace(eventfd(0, EFD_CLOEXEC), "eventfd");
  std::array<pollfd, 2> watched{{{.fd = fd, .events = events}, {.fd = event_->get(), .events = POLLIN}}};
  lock.unlock();
  while (::poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
  }
  return watched[1].revents == 0;
}

void Interruption::raise() {
  const std::lock_guard lock(mutex_);
  is_raised_ = true;
  if (event_) eventfd_write(event_->get(), 1);
}

OpenFile::~OpenFile() {
  if (is_owned) ::close(fd);
}

Descriptors::Descriptors(const Options& options)
    : inherits_(options.inherited_descriptors), reads_standard_input_(options.standard_input) {}

SharedFile Descriptors::find(int fd) {
  if (const auto found = open_.find(fd); found != open_.end()) return found->second;
  return is_standard(fd) || (inherits_ && is_inherited(fd)) ? borrow(fd) : nullptr;
}

SharedFile Descriptors::borrow(int fd) {
  auto file = std::make_shared<OpenFile>(fd, "descriptor " + std::to_string(fd));
  file->is_owned = false;
  file->may_read = fd == STDIN_FILENO ? reads_standard_input_ : inherits_;
  file->may_change = inherits_;
  add(file);
  return file;
}

int Descriptors::add(SharedFile file) {
  const int fd = file->fd;
  file->interruption = interruption();
  open_[fd] = std::move(file);
  return fd;
}

SharedFile Descriptors::remove(int fd) {
  SharedFile file = find(fd);
  if (!file) return nullptr;
  if (file->is_owned || !is_standard(fd)) {
    file->is_owned = true;
    open_.erase(fd);
  } else {
    if (inherits_) replace_with_null_device(fd);
    open_[fd] = nullptr;
  }
  return file;
}

void Descriptors::close_all() {
  open_.clear();
  if (const auto interruption = std::exchange(interruption_, nullptr)) interruption->raise();
}

const std::shared_ptr<Interruption>& Descriptors::interruption() {
  if (!interruption_) interruption_ = std::make_shared<Interruption>();
  return interruption_;
}

}  // namespace tickloop::files
