#pragma once

#include <cerrno>
#include <optional>
#include <string>

#include "files/grants.hpp"

namespace tickloop::files {

/// What a file operation throws. It has all that goes into Node's error.
struct Failure {
  /// A negative errno.
  int status = 0;
  std::string syscall;
  std::optional<std::string> path;
  std::optional<std::string> dest;
  /// Set if it was not the system that refused, but the script's Options.
  std::optional<Need> denied;
  /// Set for a file that is too large to read whole.
  std::optional<double> size;
};

/// What an error is to name. Node calls some system calls by other names, and gives only some their paths.
struct Blame {
  const char* syscall;
  const std::string* path = nullptr;
  const std::string* dest = nullptr;

  [[noreturn]] void fail(long status) const;

  /// Gives the result back, unless it is negative.
  template <class Result>
  Result check(Result result) const {  // NOLINT(modernize-use-nodiscard): many results say only that all went well.
    if (result < 0) fail(result);
    return result;
  }
};

/// `what` is a path, or the name of a descriptor.
[[noreturn]] void deny(Need need, const std::string& what);

/// Makes a system call, again if a signal interrupts it. Gives its result, or a negative errno.
template <class Call>
auto attempt(Call call) -> decltype(call()) {
  for (;;) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) return -errno;
  }
}

}  // namespace tickloop::files
