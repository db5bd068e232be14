#include "files/failure.hpp"

namespace tickloop::files {

void Blame::fail(long status) const {
  const auto copy = [](const std::string* text) { return text == nullptr ? std::nullopt : std::optional(*text); };
  throw Failure{.status = static_cast<int>(status), .syscall = syscall, .path = copy(path), .dest = copy(dest)};
}

void deny(Need need, const std::string& what) {
  throw Failure{.status = -EACCES, .path = what, .denied = need};
}

}  // namespace tickloop::files
