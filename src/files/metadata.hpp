#pragma once

// What the system knows about a file, besides its contents.

#include <cstdint>
#include <optional>
#include <vector>

#include "files/descriptors.hpp"
#include "files/place.hpp"

namespace tickloop::files {

/// The numbers that make up one of Node's Stats or StatFs, in the order of its constructor's parameters.
struct Figures {
  static constexpr std::size_t kMost = 18;
  std::vector<std::int64_t> values;
};

/// Unless `must_exist`, it is empty for a file that is not there.
std::optional<Figures> status_of(const Path& path, bool follow, bool must_exist);
Figures status_of(const SharedFile& file);
Figures file_system_of(const Path& path);
/// Gives 0 or a negative errno.
int access(const Path& path, int mode);

std::string link_target(const Path& path);
std::string real_path(const Path& path, const Blame& blame);

void set_mode(const Path& path, mode_t mode);
void set_mode(const SharedFile& file, mode_t mode);
/// An id of -1 stays as it is.
void set_owner(const Path& path, double user, double group, bool follow);
void set_owner(const SharedFile& file, double user, double group);
/// In seconds. NaN leaves that time as it is, and infinity means now.
void set_times(const Path& path, double accessed, double modified, bool follow);
void set_times(const SharedFile& file, double accessed, double modified);

}  // namespace tickloop::files
