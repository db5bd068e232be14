#pragma once

#include <memory>
#include <span>

#include "io/address.hpp"
#include "io/loopback_traffic.hpp"
#include "io/reader.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::io {

/// A TCP socket, a Unix socket, a pipe or a terminal. As in Node, it holds the loop while it is referenced and being
/// read, and a connect, write or shutdown that is in progress holds the loop in any case.
class Stream final : public Reader {
 public:
  // The first two bring 0 or libuv's error.
  static constexpr Notice<int> kConnected{"connected"};
  static constexpr Notice<int> kWritten{"written"};
  static constexpr Notice<> kShutDown{"shutDown"};

  /// Takes an initialised libuv stream. `traffic` is given for the server's end of the script's own connection.
  Stream(Handles& handles, UvHandle uv, PendingWork::Kind reported_as, std::string label,
         const std::shared_ptr<LoopbackTraffic>& traffic = nullptr);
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

  [[nodiscard]] std::size_t waiting_bytes() const;
  /// For another process to use. -1 if it has none yet. Throws std::runtime_error if its bytes go by a wire.
  [[nodiscard]] int descriptor() const;
  /// Null unless the stream is of that type.
  uv_tcp_t* tcp() { return uv_->handle.type == UV_TCP ? &uv_->tcp : nullptr; }
  uv_tty_t* terminal() { return uv_->handle.type == UV_TTY ? &uv_->tty : nullptr; }

 private:
  /// A connect, a write or a shutdown. As in Node, it is still listed during its callback.
  using Operation = std::shared_ptr<loop::Ledger::Entry>;

  template <class UvRequest>
  static void complete(UvRequest* request, int status, const Notice<int>& notice, Operation Stream::* member);
  void post_status(const Notice<int>& notice, int status, Operation finished = nullptr);
  void deliver_chunk(std::vector<std::byte> chunk);

  void release() override;

  int connect_now(const Address& target);
  int start_connecting(const Address& target);
  Operation begin_operation(std::string_view resource_name);
  int start_reading();
  void on_read(ssize_t count, const uv_buf_t& buffer);
  void attach(std::shared_ptr<LoopbackTraffic> traffic, LoopbackTraffic::End& near, LoopbackTraffic::End& far);
  [[nodiscard]] loop::Pace pace() const;
  void update_entry();

  // For a run that follows a schedule. These are in stream_wires.cpp.
  void wait_for_handshake(const Listener* listener);
  void attach_wires();
  void on_wire_change();
  void put_on_wire(ssize_t count, const uv_buf_t& buffer);
  int offer_read();
  void read_wire();
  std::int64_t write_to_wire(std::span<const std::byte> bytes);
  [[nodiscard]] std::size_t wire_capacity() const;
  void close_wires();

  UvHandle uv_;
  Operation connecting_;
  Operation writing_;
  bool reading_ = false;
  bool ended_ = false;
  int undelivered_chunks_ = 0;

  std::shared_ptr<LoopbackTraffic> traffic_;
  LoopbackTraffic::End* near_ = nullptr;
  LoopbackTraffic::End* far_ = nullptr;

  /// Under a schedule every stream has the first, and one between the script's own sockets has both.
  std::shared_ptr<Wire> incoming_;
  std::shared_ptr<Wire> outgoing_;
  bool read_is_queued_ = false;
  bool connect_is_put_off_ = false;
};

}  // namespace tickloop::io
