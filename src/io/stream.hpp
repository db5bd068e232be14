#pragma once

#include <memory>
#include <span>

#include "io/address.hpp"
#include "io/handles.hpp"
#include "io/uv_handle.hpp"
#include "io/wire.hpp"

namespace tickloop::io {

/// A TCP socket, a Unix socket, a pipe or a terminal. As in Node, it holds the loop while it is referenced and being
/// read, and a connect, write or shutdown that is in progress holds the loop in any case.
class Stream final : public Handle {
 public:
  /// Takes an initialised libuv stream. `wire` is given for the server's end of one.
  Stream(Handles& handles, UvHandle uv, std::string label, const std::shared_ptr<Wire>& wire = nullptr);
  ~Stream() override { release(); }

  /// An unconnected libuv stream of the type that a Unix socket needs, or else of TCP's.
  static UvHandle new_socket(uv_loop_t* loop, bool is_unix);

  /// `connected` follows, unless this fails at once.
  int connect(const Address& target);
  int set_reading(bool reading) override;
  /// Returns libuv's error, or how many bytes have to wait. If any do, `written` follows. One write at a time.
  std::int64_t write(std::span<const std::byte> bytes);
  /// Ends the writing side, between writes. `shut_down` follows.
  void shut_down();

  [[nodiscard]] std::size_t waiting_bytes() const { return uv_stream_get_write_queue_size(&uv_->stream); }
  /// Null unless the stream is of that type.
  uv_tcp_t* tcp() { return uv_->handle.type == UV_TCP ? &uv_->tcp : nullptr; }
  uv_tty_t* terminal() { return uv_->handle.type == UV_TTY ? &uv_->tty : nullptr; }

 private:
  using Request = std::shared_ptr<loop::Ledger::Entry>;

  template <class UvRequest>
  static void complete(UvRequest* request, int status, Notice::Event event, Request Stream::* member);

  void before_delivery(Notice& notice) override;
  void release() override;

  int start_connecting(const Address& target);
  Request new_request(const char* kind);
  int start_reading();
  void on_read(ssize_t count, const uv_buf_t& buffer);
  void attach(std::shared_ptr<Wire> wire, Wire::End& near, Wire::End& far);
  [[nodiscard]] loop::Pace pace() const;
  void update_entry();

  UvHandle uv_;
  Request connecting_;
  Request writing_;
  bool reading_ = false;
  bool ended_ = false;
  int undelivered_chunks_ = 0;

  std::shared_ptr<Wire> wire_;
  Wire::End* near_ = nullptr;
  Wire::End* far_ = nullptr;
};

}  // namespace tickloop::io
