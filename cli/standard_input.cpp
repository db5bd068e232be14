#include "standard_input.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <tickloop/limits.hpp>

namespace tickloop::cli {

std::string read_source_from_standard_input() {
  std::string source;
  std::array<char, 16384> chunk{};
  while (source.size() <= kMaxSourceSize) {
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count == 0) return source;
    if (count > 0) {
      source.append(chunk.data(), static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {  // Whoever shares the descriptor has made it non-blocking.
      pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
      poll(&input, 1, -1);
    } else if (errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot read standard input");
    }
  }
  throw std::runtime_error(fmt::format(
      "'[stdin]' is too large: the limit for a source is {} MiB (ERR_SOURCE_TOO_LARGE)", kMaxSourceSize >> 20U));
}

}  // namespace tickloop::cli
