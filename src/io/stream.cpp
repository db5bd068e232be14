#include "io/stream.hpp"

#include <stdexcept>

#include "io/listener.hpp"

namespace tickloop::io {
namespace {

using loop::Pace;

loop::Kind kind_of(const uv_any_handle& uv, PendingWork::Kind reported_as) {
  if (uv.handle.type == UV_TCP) return {"TCPSocketWrap", reported_as, Pace::free};
  return {uv.handle.type == UV_TTY ? "TTYWrap" : "PipeWrap", reported_as, Pace::free};
}

struct WriteRequest : uv_write_t {
  std::string bytes;
};

/// Has `start` pass the request to libuv, which owns it from then until its callback, unless it fails at once.
template <class UvRequest, class Start>
int submit(std::unique_ptr<UvRequest> request, Start start) {
  UvRequest* submitted = request.release();
  const int status = start(submitted);
  if (status < 0) delete submitted;
  return status;
}

}  // namespace

Stream::Stream(Handles& handles, UvHandle uv, PendingWork::Kind reported_as, std::string label,
               const std::shared_ptr<LoopbackTraffic>& traffic)
    : Reader(handles, kind_of(*uv, reported_as), std::move(label)), uv_(std::move(uv)) {
  uv_->handle.data = this;
  if (handles.policy() != nullptr) incoming_ = std::make_shared<Wire>();
  if (traffic) attach(traffic, traffic->server, traffic->client);
  update_entry();
}

UvHandle Stream::new_socket(uv_loop_t* loop, bool is_unix) {
  UvHandle socket = new_uv_handle();
  // Neither can fail: there is no descriptor yet.
  if (is_unix) {
    uv_pipe_init(loop, &socket->pipe, 0);
  } else {
    uv_tcp_init(loop, &socket->tcp);
  }
  return socket;
}

void Stream::release() {
  if (!uv_) return;
  if (uv_tty_t* tty = terminal()) uv_tty_set_mode(tty, UV_TTY_MODE_NORMAL);
  if (outgoing_) close_wires();
  uv_.reset();
  if (!traffic_) return;
  *near_ = {.finished = true, .closed = true, .wire = incoming_};
  far_->notify();
}

template <class UvRequest>
void Stream::complete(UvRequest* request, int status, const Notice<int>& notice, Operation Stream::* member) {
  const std::unique_ptr<UvRequest> finished(request);
  auto* self = static_cast<Stream*>(request->handle->data);
  if (self == nullptr) return;
  self->post_status(notice, status, std::move(self->*member));
  self->update_entry();
}

void Stream::post_status(const Notice<int>& notice, int status, Operation finished) {
  enqueue(notice.name, [this, &notice, status, finished = std::move(finished)] {
    update_entry();
    notify(notice, status);
  });
}

void Stream::deliver_chunk(std::vector<std::byte> chunk) {
  if (--undelivered_chunks_ == 0 && reading_) start_reading();
  update_entry();
  notify(kData, std::move(chunk));
}

Stream::Operation Stream::begin_operation(std::string_view resource_name) {
  const loop::Kind kind{resource_name, entry().kind().reported_as, Pace::free};
  auto operation = std::make_shared<loop::Ledger::Entry>(handles().ledger(), kind, entry().label());
  operation->set_owner(entry());
  return operation;
}

int Stream::start_connecting(const Address& target) {
  if (target.is_bad_path() || target.is_path() != (tcp() == nullptr)) return UV_EINVAL;
  if (target.is_abstract()) {
    const int status = open_unix_socket(uv_->pipe, target, ::connect);
    post_status(kConnected, status, std::move(connecting_));
    return 0;
  }
  return submit(std::make_unique<uv_connect_t>(), [&](uv_connect_t* request) {
    const uv_connect_cb on_connected = [](uv_connect_t* finished, int result) {
      complete(finished, result, kConnected, &Stream::connecting_);
    };
    if (target.is_path()) {
      uv_pipe_connect(request, &uv_->pipe, target.host.c_str(), on_connected);
      return 0;
    }
    sockaddr_storage raw{};
    const int status = target.to_sockaddr(raw);
    return status < 0 ? status : uv_tcp_connect(request, tcp(), reinterpret_cast<sockaddr*>(&raw), on_connected);
  });
}

int Stream::connect(const Address& target) {
  if (connecting_) return UV_EALREADY;
  entry().set_label("connection to " + target.text());
  connecting_ = begin_operation("ConnectWrap");
  if (!incoming_) return connect_now(target);
  connect_is_put_off_ = true;
  run_now("connect", [this, target] {
    connect_is_put_off_ = false;
    const Operation operation = connecting_;
    if (const int status = connect_now(target); status < 0) post_status(kConnected, status, operation);
  });
  return 0;
}

int Stream::connect_now(const Address& target) {
  if (const int status = start_connecting(target); status < 0) {
    connecting_.reset();
    return status;
  }
  const Listener* own_server = nullptr;
  for (Listener* listener : handles().listeners()) {
    if (const std::shared_ptr<LoopbackTraffic> traffic = listener->expect_own_client(*uv_, target)) {
      attach(traffic, traffic->client, traffic->server);
      own_server = listener;
      break;
    }
  }
  const Address plain = target.unmapped();
  const bool is_local = traffic_ || plain.is_path() || plain.is_loopback() || plain.is_wildcard();
  if (is_local && handles().clock_is_simulated()) handles().local_targets().insert(plain);
  if (is_local && incoming_) wait_for_handshake(own_server);
  update_entry();
  return 0;
}

int Stream::set_reading(bool reading) {
  reading_ = reading && !ended_;
  update_entry();
  if (!reading_) return uv_read_stop(&uv_->stream);
  if (incoming_) return offer_read();
  return undelivered_chunks_ == 0 ? start_reading() : 0;
}

int Stream::start_reading() {
  const int status = uv_read_start(
      &uv_->stream,
      [](uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
        const std::span<std::byte> memory = static_cast<Stream*>(handle->data)->handles().read_buffer();
        *buffer = {.base = reinterpret_cast<char*>(memory.data()), .len = memory.size()};
      },
      [](uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        static_cast<Stream*>(stream->data)->on_read(count, *buffer);
      });
  return status == UV_EALREADY ? 0 : status;
}

void Stream::on_read(ssize_t count, const uv_buf_t& buffer) {
  // Older libuvs take a hang-up after a short read for the end, without reading. It may be a reset: the read that
  // follows the delivery of that chunk will tell.
  if (count == UV_EOF && buffer.base == nullptr && undelivered_chunks_ > 0) return;
  if (incoming_) {
    put_on_wire(count, buffer);
  } else if (count < 0) {
    ended_ = true;
    reading_ = false;
    post_status(kEnd, count == UV_EOF ? 0 : static_cast<int>(count));
  } else if (count > 0) {
    const auto size = static_cast<std::size_t>(count);
    if (traffic_) near_->unread -= count;
    // libuv would go on reading while the buffer comes back full, and in every poll while the script is suspended.
    if (++undelivered_chunks_ > 1 || size == buffer.len) uv_read_stop(&uv_->stream);
    const auto* const first = reinterpret_cast<const std::byte*>(buffer.base);
    enqueue(kData.name,
            [this, chunk = std::vector(first, first + size)]() mutable { deliver_chunk(std::move(chunk)); });
  }
  update_entry();
}

std::int64_t Stream::write(std::span<const std::byte> bytes) {
  if (outgoing_) return write_to_wire(bytes);
  if (traffic_) {
    far_->unread += std::ssize(bytes);
    far_->notify();
  }
  uv_buf_t buffer{.base = const_cast<char*>(reinterpret_cast<const char*>(bytes.data())), .len = bytes.size()};
  const int tried = uv_try_write(&uv_->stream, &buffer, 1);
  if (tried < 0 && tried != UV_EAGAIN) return tried;
  const std::size_t written = tried < 0 ? 0 : static_cast<std::size_t>(tried);
  if (written == bytes.size()) return 0;

  auto rest = std::make_unique<WriteRequest>();
  rest->bytes.assign(buffer.base + written, buffer.len - written);
  buffer = {.base = rest->bytes.data(), .len = rest->bytes.size()};
  const int status = submit(std::move(rest), [&](WriteRequest* request) {
    return uv_write(request, &uv_->stream, &buffer, 1, [](uv_write_t* finished, int result) {
      complete(static_cast<WriteRequest*>(finished), result, kWritten, &Stream::writing_);
    });
  });
  if (status < 0) return status;
  writing_ = begin_operation("SimpleWriteWrap");
  update_entry();
  return static_cast<std::int64_t>(buffer.len);
}

void Stream::shut_down() {
  // Node's libuv reports this in the same I/O phase, and older ones only in the next. No write is left to wait for.
  // As in Node, a failure is left for the reading side to report.
  if (outgoing_) {
    outgoing_->finish(0);
  } else {
    ::shutdown(descriptor_of(uv_->handle), SHUT_WR);
  }
  enqueue_promptly(kShutDown.name, [this, operation = begin_operation("SimpleShutdownWrap")] {
    update_entry();
    notify(kShutDown);
  });
  if (traffic_) {
    near_->finished = true;
    far_->notify();
  }
}

std::size_t Stream::waiting_bytes() const {
  if (!outgoing_) return uv_stream_get_write_queue_size(&uv_->stream);
  return outgoing_->unread() - std::min(outgoing_->unread(), wire_capacity());
}

int Stream::descriptor() const {
  if (outgoing_) {
    throw std::runtime_error("under a schedule, a connection within the script cannot be given to another process");
  }
  return descriptor_of(uv_->handle);
}

void Stream::attach(std::shared_ptr<LoopbackTraffic> traffic, LoopbackTraffic::End& near, LoopbackTraffic::End& far) {
  traffic_ = std::move(traffic);
  near_ = &near;
  far_ = &far;
  near.on_change = [this] { update_entry(); };
  if (incoming_) attach_wires();
}

Pace Stream::pace() const {
  if (outgoing_ || connect_is_put_off_) return Pace::free;
  const bool may_get_more = reading_ && !(incoming_ && incoming_->end());
  if (!traffic_) return connecting_ || writing_ || may_get_more ? Pace::real_time : Pace::free;
  // A queued task stops any jump by itself. Holding time still as well would keep an endless exchange from ever
  // reaching the timer that ends it.
  if (has_undelivered_notices()) return Pace::free;
  const bool will_read = reading_ && (traffic_->in_backlog || near_->unread > 0 || far_->finished);
  return connecting_ || will_read || (writing_ && far_->closed) ? Pace::still : Pace::free;
}

void Stream::update_entry() {
  entry().set_idle(!reading_);
  entry().set_pace(pace());
}

}  // namespace tickloop::io
