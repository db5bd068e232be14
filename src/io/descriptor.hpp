#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace tickloop::io {

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Takes the result of the system call named `call`, and throws std::system_error if that failed.
  Descriptor(int fd, const char* call) : fd_(fd) {
    if (fd < 0) throw std::system_error(errno, std::generic_category(), call);
  }
  ~Descriptor() { ::close(fd_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int get() const { return fd_; }

 private:
  int fd_;
};

}  // namespace tickloop::io
