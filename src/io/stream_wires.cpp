// How a Stream behaves under a schedule. The system still makes the connection, which gives it its addresses. From then
// on the wires stand in for the system's buffers, and follow Linux in what a close does to the other end.

#include <poll.h>

#include <chrono>

#include "io/listener.hpp"
#include "io/stream.hpp"

namespace tickloop::io {
namespace {

// About what Linux lets a writer send to a reader that is not reading.
constexpr std::size_t kTcpCapacity = std::size_t{2560} * 1024;
constexpr std::size_t kUnixCapacity = std::size_t{208} * 1024;

/// A handshake on this machine takes microseconds, unless another process's server has a full backlog.
constexpr std::chrono::seconds kLongestHandshake{1};

}  // namespace

/// So the next turn has the outcome for both ends, however busy the machine is.
void Stream::wait_for_handshake(const Listener* listener) {
  const auto limit = std::chrono::steady_clock::now() + kLongestHandshake;
  const auto is_over = [&] { return !connecting_ && (listener == nullptr || listener->has_all_expected()); };
  handles().poller().poll();
  while (!is_over() && std::chrono::steady_clock::now() < limit) {
    pollfd news{.fd = handles().poller().fd(), .events = POLLIN};
    ::poll(&news, 1, 1);
    handles().poller().poll();
  }
}

void Stream::attach_wires() {
  for (LoopbackTraffic::End* const end : {near_, far_}) {
    if (!end->wire) end->wire = std::make_shared<Wire>();
  }
  incoming_ = near_->wire;
  outgoing_ = far_->wire;
  near_->on_change = [this] { on_wire_change(); };
}

void Stream::on_wire_change() {
  if (writing_ && (outgoing_->refusal || waiting_bytes() == 0)) {
    post_status(kWritten, outgoing_->refusal.value_or(0), std::move(writing_));
  }
  offer_read();
}

/// For what the system has read from outside the script.
void Stream::put_on_wire(ssize_t count, const uv_buf_t& buffer) {
  if (count < 0) {
    incoming_->finish(count == UV_EOF ? 0 : static_cast<int>(count));
  } else {
    incoming_->send(std::as_bytes(std::span(buffer.base, static_cast<std::size_t>(count))), *handles().policy());
  }
  if (incoming_->unread() >= Handles::kReadSize) uv_read_stop(&uv_->stream);
  offer_read();
}

int Stream::offer_read() {
  if (!reading_) return 0;
  const bool has_bytes = incoming_->unread() > 0;
  if ((has_bytes || incoming_->end()) && !std::exchange(read_is_queued_, true)) {
    enqueue(has_bytes ? kData.name : kEnd.name, [this] { read_wire(); });
  }
  const bool needs_system = !outgoing_ && !incoming_->end() && incoming_->unread() < Handles::kReadSize;
  return needs_system ? start_reading() : 0;
}

void Stream::read_wire() {
  read_is_queued_ = false;
  if (!reading_) return;
  if (incoming_->unread() > 0) {
    std::vector<std::byte> chunk = incoming_->read(*handles().policy(), id(), Handles::kReadSize);
    offer_read();
    if (traffic_) far_->notify();
    if (!chunk.empty()) notify(kData, std::move(chunk));
  } else if (const std::optional<int> status = incoming_->end()) {
    ended_ = true;
    set_reading(false);
    notify(kEnd, *status);
  }
}

std::int64_t Stream::write_to_wire(std::span<const std::byte> bytes) {
  if (outgoing_->refusal) {
    // News of the close is as late as everything else from that end.
    if (handles().policy()->is_holding(id())) return 0;
    return std::exchange(*outgoing_->refusal, UV_EPIPE);
  }
  outgoing_->send(bytes, *handles().policy());
  far_->notify();
  const std::size_t waiting = waiting_bytes();
  if (waiting > 0) writing_ = begin_operation("SimpleWriteWrap");
  return static_cast<std::int64_t>(waiting);
}

std::size_t Stream::wire_capacity() const {
  return uv_->handle.type == UV_TCP ? kTcpCapacity : kUnixCapacity;
}

void Stream::close_wires() {
  const int fd = descriptor_of(uv_->handle);
  linger lingering{};
  socklen_t length = sizeof lingering;
  getsockopt(fd, SOL_SOCKET, SO_LINGER, &lingering, &length);
  const bool drops_bytes = incoming_->unread() > 0 && !handles().policy()->is_holding(id());
  const bool resets = lingering.l_onoff != 0 || drops_bytes || incoming_->unread() > wire_capacity();

  // Only TCP takes one more write, which is what tells the writer that nobody is there.
  incoming_->refusal = resets ? UV_ECONNRESET : 0;
  if (tcp() == nullptr || (resets && outgoing_->end())) incoming_->refusal = UV_EPIPE;
  incoming_->cut_down_to(0);
  outgoing_->cut_down_to(wire_capacity());
  outgoing_->finish(resets ? UV_ECONNRESET : 0);

  // The second end to close resets the system's connection. One that closed in good order would keep its port for a
  // minute, and thousands of runs would use them all up.
  lingering = {.l_onoff = far_->closed ? 1 : 0};
  setsockopt(fd, SOL_SOCKET, SO_LINGER, &lingering, sizeof lingering);
}

}  // namespace tickloop::io
