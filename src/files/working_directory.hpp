#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace tickloop::files {

/// Where a script's relative paths start, and its mask for new files. Each is the process's own until the script sets
/// it, which changes nothing for the process. A copy is a snapshot that a request may take to another thread.
class WorkingDirectory {
 public:
  /// Throws std::filesystem::filesystem_error if it is the process's, and has been removed.
  [[nodiscard]] std::string path() const;
  /// For the calls that start from a descriptor, as openat() and fchdir() do. AT_FDCWD while it is the process's.
  [[nodiscard]] int descriptor() const;
  /// What to give a call that takes only a path. It is `path` itself while the folder is the process's.
  [[nodiscard]] std::string spell(std::string_view path) const;
  void move_to(int descriptor, std::string real_path);

  /// Empty while it is the process's.
  [[nodiscard]] std::optional<mode_t> own_umask() const { return umask_; }
  [[nodiscard]] mode_t umask() const { return umask_ ? *umask_ : process_umask(); }
  void set_umask(mode_t mask) { umask_ = mask; }
  static mode_t process_umask();

 private:
  struct Folder {
    Folder(int fd, std::string real_path) : descriptor(fd, "chdir"), path(std::move(real_path)) {}
    io::Descriptor descriptor;
    std::string path;
  };

  std::shared_ptr<const Folder> folder_;
  std::optional<mode_t> umask_;
};

}  // namespace tickloop::files
