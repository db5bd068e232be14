#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "children/child.hpp"
#include "children/wiring.hpp"
#include "files/working_directory.hpp"

namespace tickloop::children {

/// No string in it may hold a zero byte.
struct Program {
  /// Unless it has a slash, it is sought along the PATH in `environment`.
  std::string file;
  /// The first is the program's own name.
  std::vector<std::string> arguments;
  /// Each is NAME=VALUE.
  std::vector<std::string> environment;
  /// Where it starts, from the script's working directory. Empty means that itself.
  std::string folder;
  /// Whether it leads a session of its own.
  bool detached = false;
  std::optional<uid_t> user;
  std::optional<gid_t> group;
};

/// Starts the program with the script's working directory and umask, with no signal blocked, ignored or caught, and
/// closes the child's ends of the wiring. Gives a negative errno if it could not start. Nothing is left behind then.
std::variant<Child, int> launch(const Program& program, const files::WorkingDirectory& directory, Wiring& wiring);

}  // namespace tickloop::children
