#pragma once

#include <deque>
#include <memory>

#include "io/address.hpp"
#include "io/handles.hpp"
#include "io/loopback_traffic.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::io {

/// A TCP or Unix server.
class Listener final : public Handle {
 public:
  /// It brings the id of a new Stream, or libuv's error.
  static constexpr Notice<std::int64_t> kConnection{"connection"};

  struct Settings {
    int backlog = 0;
    bool ipv6_only = false;
    bool reuse_port = false;
    bool readable_by_all = false;
    bool writable_by_all = false;
    /// For a Unix socket's file, in the place of the process's.
    std::optional<mode_t> umask;

    static constexpr auto kScriptName = "ListenSettings";
    static void fields(auto field) {
      field("backlog", &Settings::backlog);
      field("ipv6Only", &Settings::ipv6_only);
      field("reusePort", &Settings::reuse_port);
      field("readableAll", &Settings::readable_by_all);
      field("writableAll", &Settings::writable_by_all);
    }
  };

  Listener(Handles& handles, bool is_unix);
  ~Listener() override { release(); }

  int listen(const Address& address, const Settings& settings);
  void set_referenced(bool referenced) override;
  [[nodiscard]] const Address& address() const { return address_; }

  /// Null unless `client`, a socket of the same script that has begun to connect to `target`, will arrive here.
  std::shared_ptr<LoopbackTraffic> expect_own_client(const uv_any_handle& client, const Address& target);
  /// Whether the system has handed over every connection that expect_own_client() has announced.
  [[nodiscard]] bool has_all_expected() const { return accepted_.size() >= expected_.size(); }

 private:
  void release() override;

  int bind_to_path();
  int bind_to_port();
  void accept();
  void deliver_connection();
  [[nodiscard]] bool answers_at(const Address& target, const Address& client) const;
  std::shared_ptr<LoopbackTraffic> take_traffic_of(const uv_any_handle& accepted);
  void update_pace();

  UvHandle uv_;
  Address address_;
  Settings settings_;
  /// One for each undelivered `connection`.
  std::deque<UvHandle> accepted_;
  /// Whether libuv holds a further connection, and watches for no more until that is taken.
  bool held_back_ = false;

  std::deque<std::shared_ptr<LoopbackTraffic>> expected_;
  bool has_own_clients_ = false;
};

}  // namespace tickloop::io
