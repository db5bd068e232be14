#pragma once

#include <sys/types.h>

#include <optional>

namespace tickloop::children {

struct Ending {
  /// The exit status, or a negative errno if the host reaped the child and the system did not keep it.
  int status = 0;
  /// The signal that ended it, if one did.
  int signal = 0;
};

/// A process that this library started. It is known by a pidfd, never by its pid or through SIGCHLD. So no other child
/// of the host's is ever reaped, and a signal cannot reach a stranger that has been given the same pid.
class Child {
 public:
  /// Takes over the descriptor.
  Child(pid_t pid, int pidfd) : pid_(pid), pidfd_(pidfd) {}
  Child(Child&& other) noexcept;
  Child& operator=(Child&&) = delete;
  /// A child that is still running goes on, and a thread waits to reap it.
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }
  /// Readable once the child has ended.
  [[nodiscard]] int fd() const { return pidfd_; }
  /// Returns 0 or a negative errno.
  int kill(int signal) const;  // NOLINT(modernize-use-nodiscard): a child that has gone is often no error.

  /// Empty while it runs.
  const std::optional<Ending>& try_reap();
  void wait();

 private:
  pid_t pid_;
  int pidfd_;
  std::optional<Ending> ending_;
};

}  // namespace tickloop::children
