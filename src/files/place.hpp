#pragma once

// The one way from a script's path to a system call, and so the one place where Options are enforced.
//
// Checking a path and then using it would not do: between the two, another request could swap a folder for a symbolic
// link. So the path is walked a name at a time, by descriptor, and the call gets the last folder and the last name,
// with a flag not to follow it. When "/" is granted there is no walk, and the call gets the path as it is.

#include <fcntl.h>

#include <memory>
#include <string>

#include "files/failure.hpp"
#include "files/working_directory.hpp"

namespace tickloop::files {

struct OpenFile;

/// A path as a script gave it, with what it needs to be used on any thread.
struct Path {
  std::string text;
  WorkingDirectory start;
  std::shared_ptr<const Grants> grants;
  /// What read_file() has opened, for when its request starts afresh on a thread of its own.
  mutable std::shared_ptr<OpenFile> opened = nullptr;

  [[nodiscard]] Path with(std::string other) const { return {std::move(other), start, grants}; }
};

/// What a call does with the last name in its path.
enum class Last {
  target,      ///< Follows a symbolic link, as stat() does.
  link,        ///< Follows one only before a slash, as lstat() does.
  entry,       ///< Adds it to its folder or takes it out, as rename() does. A granted folder itself is out of reach.
  new_folder,  ///< The same, except that a script may make a folder that it is granted.
};

/// Where a path leads. It must not outlive the path.
class Place {
 public:
  /// Throws Failure if the script's Options do not allow it. If the path leads nowhere, run() says so.
  Place(const Path& path, Need need, Last last);

  /// Makes a system call with a folder's descriptor and a name. Gives its result, or a negative errno.
  template <class Call>
  [[nodiscard]] int run(Call call) const {
    return status_ < 0 ? status_ : attempt([&] { return call(folder_, is_walked_ ? name_.c_str() : given_); });
  }
  /// The flag that a call must pass on, in the form of fstatat() and of openat().
  [[nodiscard]] int at_flag() const { return follows_ ? 0 : AT_SYMLINK_NOFOLLOW; }
  [[nodiscard]] int open_flags() const { return O_CLOEXEC | (follows_ ? 0 : O_NOFOLLOW); }
  /// A descriptor that only stands for the file, or a negative errno.
  [[nodiscard]] int pin(int flags = 0) const;

  [[nodiscard]] bool is_walked() const { return is_walked_; }
  /// Empty unless it was walked.
  [[nodiscard]] const std::string& real_path() const { return real_path_; }

 private:
  const char* given_;
  int folder_;
  bool follows_;
  bool is_walked_ = false;
  int status_ = 0;
  std::unique_ptr<io::Descriptor> last_folder_;
  std::string name_;
  std::string real_path_;
};

}  // namespace tickloop::files
