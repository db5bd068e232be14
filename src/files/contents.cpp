#include "files/contents.hpp"

#include <linux/fs.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <uv.h>

#include <algorithm>
#include <climits>

#include "io/requests.hpp"
#include "io/signals.hpp"

namespace tickloop::files {
namespace {

/// Node's limit.
constexpr std::size_t kLargestWholeFile = (std::size_t{1} << 31) - 1;
constexpr std::size_t kFirstReadOfUnknownSize = std::size_t{8} * 1024;

off_t as_offset(double position) {
  constexpr double kFurthest = 0x1p63 - 1024;
  return static_cast<off_t>(std::min(position, kFurthest));
}

bool is_kind_that_waits(const struct stat& status) {
  // Such as /dev/null, /dev/zero and /dev/urandom.
  constexpr unsigned kMemoryDevices = 1;
  if (S_ISCHR(status.st_mode)) return major(status.st_rdev) != kMemoryDevices;
  return S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
}

bool may_wait(OpenFile& file) {
  if (const std::optional<bool> known = file.may_wait.load()) return *known;
  struct stat status{};
  const bool waits = fstat(file.fd, &status) == 0 && is_kind_that_waits(status);
  file.may_wait = waits;
  return waits;
}

/// Whether the caller is a request that must wait with wait_until_ready(), so that the script's end can interrupt it.
bool must_wait_first(OpenFile& file) {
  return io::is_request_work() && may_wait(file) && (fcntl(file.fd, F_GETFL) & O_NONBLOCK) == 0;
}

void wait_until_ready(const OpenFile& file, short events, const Blame& blame) {
  io::before_waiting();
  // A descriptor that is open the other way would never be ready, and the call will say what is wrong.
  if ((fcntl(file.fd, F_GETFL) & O_ACCMODE) == (events == POLLIN ? O_WRONLY : O_RDONLY)) return;
  if (file.interruption && !file.interruption->wait_for(file.fd, events)) blame.fail(-ECANCELED);
}

bool opening_may_wait(const Place& place) {
  struct stat status{};
  const auto look = [&](int folder, const char* name) { return fstatat(folder, name, &status, place.at_flag()); };
  return place.run(look) == 0 && is_kind_that_waits(status);
}

/// Gives a descriptor or a negative errno. The kernel applies the process's mask, which may be stricter than the
/// script's.
int open_with_mask(const Place& place, int flags, mode_t mode, std::optional<mode_t> mask) {
  mode &= ~mask.value_or(0);
  const auto open_with = [&](int more) {
    return place.run([&](int folder, const char* name) { return openat(folder, name, flags | more, mode); });
  };
  if (!mask || (flags & O_CREAT) == 0 || (mode & WorkingDirectory::process_umask()) == 0) return open_with(0);
  const bool existed = place.run([&](int folder, const char* name) { return faccessat(folder, name, F_OK, 0); }) == 0;
  const int fd = open_with(0);
  if (fd >= 0 && !existed) fchmod(fd, mode);
  return fd;
}

[[noreturn]] void refuse_as_too_large(std::size_t size) {
  throw Failure{.status = -EFBIG, .syscall = "read", .size = static_cast<double>(size)};
}

SharedFile open_without_waiting(const Path& path, const Blame& blame) {
  try {
    return open(path, O_RDONLY | O_NONBLOCK, 0, blame);
  } catch (const Failure& failure) {
    // Another process has a lease on it, and must be given time.
    if (failure.status != -EWOULDBLOCK) throw;
    return open(path, O_RDONLY, 0, blame);
  }
}

/// Gives the file's size, or zero if that is unknown.
std::size_t examine_for_reading(const SharedFile& file) {
  OpenFile& source = use(file, "fstat", Need::read);
  struct stat status{};
  Blame{"fstat"}.check(attempt([&] { return fstat(source.fd, &status); }));
  source.may_wait = is_kind_that_waits(status);
  // The files of /proc say that they are empty.
  return S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
}

std::vector<std::byte> read_rest(const SharedFile& file, std::size_t size) {
  if (size > kLargestWholeFile) refuse_as_too_large(size);
  std::vector<std::byte> contents(size > 0 ? size : kFirstReadOfUnknownSize);
  std::size_t filled = 0;
  while (const std::size_t count = read(file, std::span(contents).subspan(filled), -1)) {
    filled += count;
    if (filled == size) break;
    if (filled > kLargestWholeFile) refuse_as_too_large(filled);
    if (filled == contents.size()) contents.resize(2 * filled);
  }
  contents.resize(filled);
  return contents;
}

void copy_contents(int from, int to, const struct stat& source, int mode, const Blame& blame) {
  // As for cp -p, the owner is kept where that is allowed.
  std::ignore = fchown(to, source.st_uid, source.st_gid);
  blame.check(attempt([&] { return fchmod(to, source.st_mode); }));
  if ((mode & (UV_FS_COPYFILE_FICLONE | UV_FS_COPYFILE_FICLONE_FORCE)) != 0) {
    const int status = attempt([&] { return ioctl(to, FICLONE, from); });
    if (status == 0) return;
    if ((mode & UV_FS_COPYFILE_FICLONE_FORCE) != 0) blame.fail(status);
  }
  if (S_ISDIR(source.st_mode)) blame.fail(-EISDIR);
  for (off_t copied = 0; copied < source.st_size;) {
    const auto left = static_cast<std::size_t>(source.st_size - copied);
    if (blame.check(attempt([&] { return sendfile(to, from, &copied, left); })) == 0) return;
  }
}

}  // namespace

OpenFile& use(const SharedFile& file, const char* syscall) {
  if (!file) Blame{syscall}.fail(-EBADF);
  return *file;
}

OpenFile& use(const SharedFile& file, const char* syscall, Need need) {
  OpenFile& found = use(file, syscall);
  if (!(need == Need::read ? found.may_read : found.may_change)) deny(need, found.name);
  return found;
}

SharedFile open(const Path& path, int flags, mode_t mode, const Blame& blame) {
  const bool writes = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != 0;
  const bool stops_at_link = (flags & O_NOFOLLOW) != 0 || (flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL);
  const Place place(path, writes ? Need::write : Need::read, stops_at_link ? Last::link : Last::target);
  if (io::is_request_work() && (flags & (O_NONBLOCK | O_DIRECTORY)) == 0 && opening_may_wait(place)) {
    io::before_waiting();
  }
  const int fd = blame.check(open_with_mask(place, flags | place.open_flags(), mode, path.start.own_umask()));
  auto file = std::make_shared<OpenFile>(fd, path.text);
  file->may_change = writes || path.grants->cover(place.is_walked() ? place.real_path() : "/", Need::write);
  return file;
}

void close(SharedFile file) {  // NOLINT(performance-unnecessary-value-param): it takes the caller's share.
  OpenFile& closing = use(file, "close");
  if (!closing.is_owned || file.use_count() > 1) return;
  closing.is_owned = false;
  if (::close(closing.fd) < 0 && errno != EINTR) Blame{"close"}.fail(-errno);
}

std::size_t read(const SharedFile& file, std::span<std::byte> into, Position position) {
  const Blame blame{"read"};
  OpenFile& source = use(file, blame.syscall, Need::read);
  if (position < 0 && must_wait_first(source)) wait_until_ready(source, POLLIN, blame);
  return static_cast<std::size_t>(blame.check(attempt([&] {
    if (position < 0) return ::read(source.fd, into.data(), into.size());
    return pread(source.fd, into.data(), into.size(), as_offset(position));
  })));
}

std::size_t write(const SharedFile& file, std::span<const std::byte> data, Position position) {
  const Blame blame{"write"};
  OpenFile& sink = use(file, blame.syscall);
  if (!sink.may_change && sink.is_owned) blame.fail(-EBADF);
  use(file, blame.syscall, Need::write);
  if (may_wait(sink)) io::ignore_broken_pipes();
  const bool waits = position < 0 && must_wait_first(sink);
  std::size_t written = 0;
  do {
    // A pipe that is ready has room for that much, and more could block.
    const std::size_t size = std::min(data.size() - written, waits ? std::size_t{PIPE_BUF} : data.size());
    if (waits) wait_until_ready(sink, POLLOUT, blame);
    const ssize_t count = attempt([&] {
      if (position < 0) return ::write(sink.fd, data.data() + written, size);
      return pwrite(sink.fd, data.data() + written, size, as_offset(position + static_cast<double>(written)));
    });
    if (count == 0 || (count < 0 && written > 0)) break;
    written += static_cast<std::size_t>(blame.check(count));
  } while (written < data.size());
  return written;
}

std::vector<std::byte> read_to_end(const SharedFile& file) {
  return read_rest(file, examine_for_reading(file));
}

std::vector<std::byte> read_file(const Path& path, int flags) {
  const Blame blame{"open", &path.text};
  if (!io::is_request_work() || flags != O_RDONLY) return read_to_end(open(path, flags, DEFFILEMODE, blame));
  // Looking first for what may wait would walk the path twice. So open it in a way that cannot wait, and then look.
  if (!path.opened) path.opened = open_without_waiting(path, blame);
  const std::size_t size = examine_for_reading(path.opened);
  if (may_wait(*path.opened)) io::before_waiting();
  const SharedFile file = std::move(path.opened);
  if (size == 0) fcntl(file->fd, F_SETFL, 0);
  if (may_wait(*file)) {
    // Until a named pipe has had a writer, a read would give its end.
    pollfd watched{.fd = file->fd, .events = POLLIN};
    TEMP_FAILURE_RETRY(poll(&watched, 1, -1));
  }
  return read_rest(file, size);
}

void write_all(const SharedFile& file, std::span<const std::byte> data) {
  while (!data.empty())
    data = data.subspan(write(file, data, -1));
}

void truncate(const SharedFile& file, double length) {
  const int fd = use(file, "ftruncate", Need::write).fd;
  Blame{"ftruncate"}.check(attempt([&] { return ftruncate(fd, as_offset(length)); }));
}

void flush(const SharedFile& file, bool only_data) {
  const Blame blame{only_data ? "fdatasync" : "fsync"};
  const int fd = use(file, blame.syscall).fd;
  blame.check(attempt([&] { return only_data ? fdatasync(fd) : fsync(fd); }));
}

void copy_file(const Path& from, const Path& to, int mode) {
  const Blame blame{"copyfile", &from.text, &to.text};
  const SharedFile source = open(from, O_RDONLY, 0, blame);
  struct stat source_status{};
  blame.check(attempt([&] { return fstat(source->fd, &source_status); }));
  const int flags = O_WRONLY | O_CREAT | ((mode & UV_FS_COPYFILE_EXCL) != 0 ? O_EXCL : 0);
  const SharedFile copy = open(to, flags, source_status.st_mode, blame);
  struct stat copy_status{};
  blame.check(attempt([&] { return fstat(copy->fd, &copy_status); }));
  if (copy_status.st_dev == source_status.st_dev && copy_status.st_ino == source_status.st_ino) return;
  // A device is neither changed nor removed.
  blame.check(attempt([&] { return ftruncate(copy->fd, 0); }));
  try {
    copy_contents(source->fd, copy->fd, source_status, mode, blame);
  } catch (const Failure&) {
    const Place half_made(to, Need::write, Last::entry);
    std::ignore = half_made.run([](int folder, const char* name) { return unlinkat(folder, name, 0); });
    throw;
  }
}

}  // namespace tickloop::files
