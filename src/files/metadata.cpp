#include "files/metadata.hpp"

#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdlib>

#include "files/contents.hpp"

namespace tickloop::files {
namespace {

constexpr unsigned kWantedStatus = STATX_BASIC_STATS | STATX_BTIME;

Figures figures(auto... values) {
  static_assert(sizeof...(values) <= Figures::kMost);
  return {{static_cast<std::int64_t>(values)...}};
}

Figures figures_of(const struct statx& file) {
  return figures(makedev(file.stx_dev_major, file.stx_dev_minor), file.stx_mode, file.stx_nlink, file.stx_uid,
                 file.stx_gid, makedev(file.stx_rdev_major, file.stx_rdev_minor), file.stx_blksize, file.stx_ino,
                 file.stx_size, file.stx_blocks, file.stx_atime.tv_sec, file.stx_atime.tv_nsec, file.stx_mtime.tv_sec,
                 file.stx_mtime.tv_nsec, file.stx_ctime.tv_sec, file.stx_ctime.tv_nsec, file.stx_btime.tv_sec,
                 file.stx_btime.tv_nsec);
}

Last target_or_link(bool follow) {
  return follow ? Last::target : Last::link;
}

uid_t as_id(double id) {
  return static_cast<uid_t>(static_cast<std::int64_t>(id));
}

timespec as_timespec(double seconds) {
  constexpr double kFurthest = 0x1p62;
  constexpr long kNanosecondsPerSecond = 1'000'000'000;
  if (std::isnan(seconds)) return {0, UTIME_OMIT};
  if (std::isinf(seconds)) return {0, UTIME_NOW};
  double whole = 0;
  const double fraction = std::modf(std::clamp(seconds, -kFurthest, kFurthest), &whole);
  const timespec time{static_cast<time_t>(whole), static_cast<long>(fraction * kNanosecondsPerSecond)};
  return time.tv_nsec < 0 ? timespec{time.tv_sec - 1, time.tv_nsec + kNanosecondsPerSecond} : time;
}

}  // namespace

std::optional<Figures> status_of(const Path& path, bool follow, bool must_exist) {
  const Place place(path, Need::read, target_or_link(follow));
  struct statx file{};
  const int status = place.run(
      [&](int folder, const char* name) { return statx(folder, name, place.at_flag(), kWantedStatus, &file); });
  if (!must_exist && (status == -ENOENT || (follow && status == -ENOTDIR))) return std::nullopt;
  Blame{follow ? "stat" : "lstat", &path.text}.check(status);
  return figures_of(file);
}

Figures status_of(const SharedFile& file) {
  const int fd = use(file, "fstat").fd;
  struct statx status{};
  Blame{"fstat"}.check(attempt([&] { return statx(fd, "", AT_EMPTY_PATH, kWantedStatus, &status); }));
  return figures_of(status);
}

Figures file_system_of(const Path& path) {
  const Blame blame{"statfs", &path.text};
  const io::Descriptor file(blame.check(Place(path, Need::read, Last::target).pin()), "open");
  struct statfs system{};
  blame.check(attempt([&] { return fstatfs(file.get(), &system); }));
  return figures(system.f_type, system.f_bsize, system.f_frsize, system.f_blocks, system.f_bfree, system.f_bavail,
                 system.f_files, system.f_ffree);
}

int access(const Path& path, int mode) {
  const Place place(path, (mode & W_OK) != 0 ? Need::write : Need::read, Last::target);
  return place.run([&](int folder, const char* name) { return faccessat(folder, name, mode, place.at_flag()); });
}

std::string link_target(const Path& path) {
  std::array<char, PATH_MAX> target;
  const int length = Place(path, Need::read, Last::link).run([&](int folder, const char* name) {
    return static_cast<int>(readlinkat(folder, name, target.data(), target.size()));
  });
  return {target.data(), static_cast<std::size_t>(Blame{"readlink", &path.text}.check(length))};
}

std::string real_path(const Path& path, const Blame& blame) {
  const Place place(path, Need::read, Last::target);
  if (place.is_walked()) {
    ::close(blame.check(place.pin()));
    return place.real_path();
  }
  std::array<char, PATH_MAX> real;
  if (::realpath(path.start.spell(path.text).c_str(), real.data()) == nullptr) blame.fail(-errno);
  return real.data();
}

void set_mode(const Path& path, mode_t mode) {
  const Place place(path, Need::write, Last::target);
  const auto change = [&](int folder, const char* name) { return fchmodat(folder, name, mode, place.at_flag()); };
  Blame{"chmod", &path.text}.check(place.run(change));
}

void set_mode(const SharedFile& file, mode_t mode) {
  const int fd = use(file, "fchmod", Need::write).fd;
  Blame{"fchmod"}.check(attempt([&] { return fchmod(fd, mode); }));
}

void set_owner(const Path& path, double user, double group, bool follow) {
  const Place place(path, Need::write, target_or_link(follow));
  const auto change = [&](int folder, const char* name) {
    return fchownat(folder, name, as_id(user), as_id(group), place.at_flag());
  };
  Blame{follow ? "chown" : "lchown", &path.text}.check(place.run(change));
}

void set_owner(const SharedFile& file, double user, double group) {
  const int fd = use(file, "fchown", Need::write).fd;
  Blame{"fchown"}.check(attempt([&] { return fchown(fd, as_id(user), as_id(group)); }));
}

void set_times(const Path& path, double accessed, double modified, bool follow) {
  const Place place(path, Need::write, target_or_link(follow));
  const std::array times{as_timespec(accessed), as_timespec(modified)};
  const auto change = [&](int folder, const char* name) {
    return utimensat(folder, name, times.data(), place.at_flag());
  };
  Blame{follow ? "utime" : "lutime", &path.text}.check(place.run(change));
}

void set_times(const SharedFile& file, double accessed, double modified) {
  const int fd = use(file, "futime", Need::write).fd;
  const std::array times{as_timespec(accessed), as_timespec(modified)};
  Blame{"futime"}.check(attempt([&] { return futimens(fd, times.data()); }));
}

}  // namespace tickloop::files
