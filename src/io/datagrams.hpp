#pragma once

#include <list>
#include <optional>
#include <span>

#include "io/address.hpp"
#include "io/handles.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::io {

/// A UDP socket. As in Node, it holds the loop while it is bound and referenced, and a send that has to wait holds the
/// loop in any case.
class DatagramSocket final : public Handle {
 public:
  /// The bytes, and the address and port that sent them.
  static constexpr Notice<std::vector<std::byte>, std::string, int> kMessage{"message"};
  static constexpr Notice<int> kFailed{"failed"};
  /// A send that had to wait is over, with 0 or libuv's error. They end in order.
  static constexpr Notice<int> kSent{"sent"};

  explicit DatagramSocket(Handles& handles);

  /// Takes uv_udp_bind()'s flags, and begins to receive.
  int bind(const Address& address, unsigned flags, bool reuse_port);
  /// With no peer, it disconnects.
  int connect(const std::optional<Address>& peer);
  /// Returns libuv's error, 0 if the message has gone, or 1 if `sent` follows. A connected socket takes no target.
  int send(std::span<const std::byte> message, const std::optional<Address>& target);
  void set_referenced(bool referenced) override;

  int address(Address& address, int (*read)(const uv_udp_t*, sockaddr*, int*)) const;
  uv_udp_t* udp() { return &uv_->udp; }

 private:
  void release() override { uv_.reset(); }
  int start_receiving();
  void on_message(ssize_t count, const uv_buf_t& buffer, const sockaddr* sender);
  void note_own_peer(const Address& target);
  void update_pace();

  UvHandle uv_ = new_uv_handle();
  std::optional<Address> local_;
  std::optional<Address> peer_;
  std::list<loop::Ledger::Entry> waiting_sends_;
  int undelivered_messages_ = 0;
  /// Whether it has exchanged a message with one of the script's own sockets.
  bool has_own_peers_ = false;
};

}  // namespace tickloop::io
