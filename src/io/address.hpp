#pragma once

#include <uv.h>

#include <compare>
#include <string>

namespace tickloop::io {

/// One end of a connection: a numeric IP address and a port, or the path of a Unix socket.
struct Address {
  enum class Family { path = 0, ipv4 = 4, ipv6 = 6 };

  Family family = Family::path;
  /// A path that begins with a null byte is in Linux's abstract namespace.
  std::string host;
  int port = 0;

  static Address from(const sockaddr& raw);
  /// Returns 0 or libuv's error. For an IP address only.
  int to_sockaddr(sockaddr_storage& raw) const;

  [[nodiscard]] bool is_path() const { return family == Family::path; }
  [[nodiscard]] bool is_abstract() const { return is_path() && host.starts_with('\0'); }
  /// Whether this is a path that the system would cut short.
  [[nodiscard]] bool is_bad_path() const;
  [[nodiscard]] bool is_wildcard() const { return host == "::" || host == "0.0.0.0"; }
  [[nodiscard]] bool is_loopback() const { return host == "::1" || host.starts_with("127."); }
  /// The IPv4 address that an IPv6 socket shows as ::ffff:a.b.c.d, or else the same one.
  [[nodiscard]] Address unmapped() const;
  /// For a person to read.
  [[nodiscard]] std::string text() const;

  auto operator<=>(const Address&) const = default;
};

// Each of these returns 0 or libuv's error.

int local_address(const uv_tcp_t& tcp, Address& address);
int peer_address(const uv_tcp_t& tcp, Address& address);
/// Takes uv_tcp_bind()'s flags, and reports at once the errors that it keeps for later.
int bind_tcp(uv_tcp_t& tcp, const Address& address, unsigned flags);
/// Gives the pipe a new Unix socket that `attach`, which is ::bind or ::connect, has tied to the path.
/// libuv takes abstract paths only from version 1.46 on.
int open_unix_socket(uv_pipe_t& pipe, const Address& path, int (*attach)(int, const sockaddr*, socklen_t));

}  // namespace tickloop::io
