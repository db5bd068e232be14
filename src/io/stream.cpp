#include "io/stream.hpp"

#include "io/listener.hpp"

namespace tickloop::io {
namespace {

using Event = Notice::Event;
using loop::Pace;

const char* kind_of(const uv_any_handle& uv) {
  if (uv.handle.type == UV_TCP) return "TCPSocketWrap";
  return uv.handle.type == UV_TTY ? "TTYWrap" : "PipeWrap";
}

struct WriteRequest : uv_write_t {
  std::string bytes;
};

/// Has `start` pass the request to libuv, which owns it from then until its callback, unless it fails at once.
template <class Request, class Start>
int submit(std::unique_ptr<Request> request, Start start) {
  Request* submitted = request.release();
  const int status = start(submitted);
  if (status < 0) delete submitted;
  return status;
}

}  // namespace

Stream::Stream(Handles& handles, UvHandle uv, std::string label, const std::shared_ptr<Wire>& wire)
    : Handle(handles, kind_of(*uv), Pace::free), uv_(std::move(uv)) {
  uv_->handle.data = this;
  entry().set_label(std::move(label));
  if (wire) attach(wire, wire->server, wire->client);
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
  uv_.reset();
  if (!wire_) return;
  *near_ = {.finished = true, .closed = true};
  far_->notify();
}

template <class UvRequest>
void Stream::complete(UvRequest* request, int status, Event event, Request Stream::* member) {
  const std::unique_ptr<UvRequest> finished(request);
  auto* self = static_cast<Stream*>(request->handle->data);
  if (self == nullptr) return;
  self->post({.event = event, .value = status, .request = std::move(self->*member)});
  self->update_entry();
}

Stream::Request Stream::new_request(const char* kind) {
  auto request = std::make_shared<loop::Ledger::Entry>(handles().ledger(), kind, entry().label(), Pace::free);
  request->set_owner(entry());
  return request;
}

void Stream::before_delivery(Notice& notice) {
  if (notice.event == Event::data && --undelivered_chunks_ == 0 && reading_) start_reading();
  update_entry();
}

int Stream::start_connecting(const Address& target) {
  if (target.is_bad_path() || target.is_path() != (tcp() == nullptr)) return UV_EINVAL;
  if (target.is_abstract()) {
    const int status = open_unix_socket(uv_->pipe, target, ::connect);
    post({.event = Event::connected, .value = status, .request = std::move(connecting_)});
    return 0;
  }
  return submit(std::make_unique<uv_connect_t>(), [&](uv_connect_t* request) {
    const uv_connect_cb on_connected = [](uv_connect_t* finished, int result) {
      complete(finished, result, Event::connected, &Stream::connecting_);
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
  connecting_ = new_request("ConnectWrap");
  if (const int status = start_connecting(target); status < 0) {
    connecting_.reset();
    return status;
  }
  for (Listener* listener : handles().listeners()) {
    if (const std::shared_ptr<Wire> wire = listener->expect_own_client(*uv_, target)) {
      attach(wire, wire->client, wire->server);
      break;
    }
  }
  update_entry();
  return 0;
}

int Stream::set_reading(bool reading) {
  reading_ = reading && !ended_;
  update_entry();
  if (!reading_) return uv_read_stop(&uv_->stream);
  return undelivered_chunks_ == 0 ? start_reading() : 0;
}

int Stream::start_reading() {
  const int status = uv_read_start(
      &uv_->stream,
      [](uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
        const std::span<char> memory = static_cast<Stream*>(handle->data)->handles().read_buffer();
        *buffer = {.base = memory.data(), .len = memory.size()};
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
  if (count < 0) {
    ended_ = true;
    reading_ = false;
    post({Event::end, count == UV_EOF ? 0 : count});
  } else if (count > 0) {
    const auto size = static_cast<std::size_t>(count);
    if (wire_) near_->unread -= count;
    // libuv would go on reading while the buffer comes back full, and in every poll while the script is suspended.
    if (++undelivered_chunks_ > 1 || size == buffer.len) uv_read_stop(&uv_->stream);
    post({Event::data, 0, std::string(buffer.base, size)});
  }
  update_entry();
}

std::int64_t Stream::write(std::span<const std::byte> bytes) {
  if (wire_) {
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
      complete(static_cast<WriteRequest*>(finished), result, Event::written, &Stream::writing_);
    });
  });
  if (status < 0) return status;
  writing_ = new_request("SimpleWriteWrap");
  update_entry();
  return static_cast<std::int64_t>(buffer.len);
}

void Stream::shut_down() {
  // Node's libuv reports this in the same I/O phase, and older ones only in the next. No write is left to wait for.
  // As in Node, a failure is left for the reading side to report.
  ::shutdown(descriptor_of(uv_->handle), SHUT_WR);
  post_promptly({.event = Event::shut_down, .request = new_request("SimpleShutdownWrap")});
  if (wire_) {
    near_->finished = true;
    far_->notify();
  }
}

void Stream::attach(std::shared_ptr<Wire> wire, Wire::End& near, Wire::End& far) {
  wire_ = std::move(wire);
  near_ = &near;
  far_ = &far;
  near.on_change = [this] { update_entry(); };
}

Pace Stream::pace() const {
  if (!wire_) return connecting_ || writing_ || reading_ ? Pace::real_time : Pace::free;
  // A queued task stops any jump by itself. Holding time still as well would keep an endless exchange from ever
  // reaching the timer that ends it.
  if (has_undelivered_notices()) return Pace::free;
  const bool will_read = reading_ && (wire_->in_backlog || near_->unread > 0 || far_->finished);
  return connecting_ || will_read || (writing_ && far_->closed) ? Pace::still : Pace::free;
}

void Stream::update_entry() {
  entry().set_idle(!reading_);
  entry().set_pace(pace());
}

}  // namespace tickloop::io
