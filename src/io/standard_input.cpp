#include "io/standard_input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "io/stream.hpp"

namespace tickloop::io {
namespace {

constexpr loop::Kind kFileInput{"FSReqCallback", PendingWork::Kind::standard_input, loop::Pace::free, false};

/// A file cannot be watched, and has no need to be: each turn reads one more chunk.
class FileInput final : public Reader {
 public:
  explicit FileInput(Handles& handles) : Reader(handles, kFileInput) {}

  void set_referenced(bool /*referenced*/) override {}

  int set_reading(bool reading) override {
    entry().set_holding(reading);
    if (reading && !has_undelivered_notices()) enqueue(kData.name, [this] { read_chunk(); });
    return 0;
  }

 private:
  void read_chunk() {
    const std::span<std::byte> buffer = handles().read_buffer();
    const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    const int status = count < 0 ? -errno : 0;
    set_reading(count > 0 && entry().holding());
    if (count > 0) {
      notify(kData, {buffer.begin(), buffer.begin() + count});
    } else {
      notify(kEnd, status);
    }
  }

  /// Descriptor 0 stays open.
  void release() override {}
};

/// Takes over `fd`, even if it fails.
int open_stream(uv_loop_t* loop, uv_any_handle& stream, int fd, bool is_terminal) {
  int status = 0;
  if (is_terminal) {
    status = uv_tty_init(loop, &stream.tty, fd, 0);
  } else {
    uv_pipe_init(loop, &stream.pipe, 0);
    status = uv_pipe_open(&stream.pipe, fd);
  }
  // libuv opens a terminal anew, if it can.
  if (status < 0 || descriptor_of(stream.handle) != fd) ::close(fd);
  return status;
}

}  // namespace

std::int64_t open_standard_input(Handles& handles) {
  const uv_handle_type type = uv_guess_handle(STDIN_FILENO);
  if (type != UV_TTY && type != UV_NAMED_PIPE && type != UV_TCP) {
    return static_cast<std::int64_t>(handles.open<FileInput>().id());
  }
  const int flags = fcntl(STDIN_FILENO, F_GETFL);
  const int fd = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (fd < 0) return -errno;
  UvHandle stream = new_uv_handle();
  const int status = open_stream(handles.uv(), *stream, fd, type == UV_TTY);
  // libuv has set O_NONBLOCK, which would break the next program to read the same input if a signal ended this one.
  // A Stream reads only once each time the descriptor is ready, so it does not need the flag.
  fcntl(STDIN_FILENO, F_SETFL, flags);
  if (status < 0) return status;
  return static_cast<std::int64_t>(handles.open<Stream>(std::move(stream), PendingWork::Kind::standard_input, "").id());
}

}  // namespace tickloop::io
