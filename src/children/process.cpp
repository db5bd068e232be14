#include "children/process.hpp"

#include <system_error>
#include <utility>

#include "io/signals.hpp"
#include "io/stream.hpp"

namespace tickloop::children {
namespace {

constexpr loop::Kind kProcess{"ProcessWrap", PendingWork::Kind::child_process, loop::Pace::real_time};
constexpr std::string_view kReaped = "reaped";

}  // namespace

Process::Process(io::Handles& handles, Child child, std::string command)
    : Handle(handles, kProcess, std::move(command)), child_(std::move(child)) {
  if (const int status = uv_poll_init(handles.uv(), &watch_->poll, child_.fd()); status < 0) {
    child_.kill(SIGKILL);
    throw std::system_error(-status, std::generic_category(), "uv_poll_init");
  }
  watch_->handle.data = this;
  uv_poll_start(&watch_->poll, UV_READABLE, [](uv_poll_t* poll, int /*status*/, int /*events*/) {
    static_cast<Process*>(poll->data)->on_readable();
  });
}

void Process::on_readable() {
  const std::optional<Ending> ending = child_.try_reap();
  if (!ending) return;
  watch_.reset();
  // Scripts count on hearing the child's last output and the end of its pipes before its exit, as they do in Node. This
  // poll may find the first and the next poll the second, so the exit comes last in the I/O phase after this one.
  const auto tell = [this, ending = *ending] { notify(kExited, ending.status, ending.signal); };
  const auto tell_last = [this, tell] { enqueue_promptly(kExited.name, tell); };
  enqueue(kReaped, [this, tell_last] { enqueue(kReaped, tell_last); });
}

io::HandleId open_pipe(io::Handles& handles, int fd, std::string label) {
  io::ignore_broken_pipes();
  io::UvHandle pipe = io::Stream::new_socket(handles.uv(), true);
  // It fails only for a descriptor that is closed, or that the loop is watching already.
  uv_pipe_open(&pipe->pipe, fd);
  return handles.open<io::Stream>(std::move(pipe), PendingWork::Kind::socket, std::move(label)).id();
}

}  // namespace tickloop::children
