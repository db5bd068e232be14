#pragma once

#include <deque>
#include <memory>

#include "io/address.hpp"
#include "io/handles.hpp"
#include "io/uv_handle.hpp"
#include "io/wire.hpp"

namespace tickloop::io {

/// A TCP or Unix server. Each `connection` notice brings a new Stream.
class Listener final : public Handle {
 public:
  struct Settings {
    int backlog = 0;
    bool ipv6_only = false;
    bool reuse_port = false;
    /// uv_pipe_chmod()'s flags.
    int open_to_all = 0;
  };

  Listener(Handles& handles, bool is_unix);
  ~Listener() override { release(); }

  int listen(const Address& address, const Settings& settings);
  void set_referenced(bool referenced) override;
  [[nodiscard]] const Address& address() const { return address_; }

  /// Null unless `client`, a socket of the same script that has begun to connect to `target`, will arrive here.
  std::shared_ptr<Wire> expect_own_client(const uv_any_handle& client, const Address& target);

 private:
  void before_delivery(Notice& notice) override;
  void release() override;

  int bind_to_path();
  int bind_to_port();
  void accept();
  [[nodiscard]] bool answers_at(const Address& target, const Address& client) const;
  std::shared_ptr<Wire> take_wire_of(const uv_any_handle& accepted);
  void update_pace();

  UvHandle uv_;
  Address address_;
  Settings settings_;
  /// One for each undelivered `connection`.
  std::deque<UvHandle> accepted_;
  /// Whether libuv holds a further connection, and watches for no more until that is taken.
  bool held_back_ = false;

  std::deque<std::shared_ptr<Wire>> expected_;
  bool has_own_clients_ = false;
};

}  // namespace tickloop::io
