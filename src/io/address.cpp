#include "io/address.hpp"

#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <string_view>

namespace tickloop::io {
namespace {

int read_address(const uv_tcp_t& tcp, Address& address, int (*get)(const uv_tcp_t*, sockaddr*, int*)) {
  sockaddr_storage storage{};
  auto* raw = reinterpret_cast<sockaddr*>(&storage);
  int length = sizeof storage;
  const int status = get(&tcp, raw, &length);
  if (status == 0) address = Address::from(*raw);
  return status;
}

}  // namespace

Address Address::from(const sockaddr& raw) {
  std::array<char, INET6_ADDRSTRLEN> name{};
  uv_ip_name(&raw, name.data(), name.size());
  if (raw.sa_family == AF_INET) {
    return {Family::ipv4, name.data(), ntohs(reinterpret_cast<const sockaddr_in&>(raw).sin_port)};
  }
  return {Family::ipv6, name.data(), ntohs(reinterpret_cast<const sockaddr_in6&>(raw).sin6_port)};
}

int Address::to_sockaddr(sockaddr_storage& raw) const {
  if (family == Family::ipv4) return uv_ip4_addr(host.c_str(), port, reinterpret_cast<sockaddr_in*>(&raw));
  return uv_ip6_addr(host.c_str(), port, reinterpret_cast<sockaddr_in6*>(&raw));
}

bool Address::is_bad_path() const {
  if (!is_path()) return false;
  if (is_abstract()) return host.size() > sizeof(sockaddr_un::sun_path);
  return host.size() >= sizeof(sockaddr_un::sun_path) || host.find('\0') != std::string::npos;
}

Address Address::unmapped() const {
  constexpr std::string_view kPrefix = "::ffff:";
  if (family != Family::ipv6 || !host.starts_with(kPrefix) || host.find('.') == std::string::npos) return *this;
  return {Family::ipv4, host.substr(kPrefix.size()), port};
}

std::string Address::text() const {
  if (is_path()) return is_abstract() ? '@' + host.substr(1) : host;
  return (family == Family::ipv6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

int local_address(const uv_tcp_t& tcp, Address& address) {
  return read_address(tcp, address, uv_tcp_getsockname);
}

int peer_address(const uv_tcp_t& tcp, Address& address) {
  return read_address(tcp, address, uv_tcp_getpeername);
}

int bind_tcp(uv_tcp_t& tcp, const Address& address, unsigned flags) {
  sockaddr_storage raw{};
  if (const int status = address.to_sockaddr(raw); status < 0) return status;
  if (const int status = uv_tcp_bind(&tcp, reinterpret_cast<sockaddr*>(&raw), flags); status < 0) return status;
  Address bound;
  return local_address(tcp, bound);
}

int open_unix_socket(uv_pipe_t& pipe, const Address& path, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un raw{.sun_family = AF_UNIX};
  const std::size_t length = offsetof(sockaddr_un, sun_path) + path.host.copy(raw.sun_path, sizeof raw.sun_path);
  const int fd = ::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (fd < 0) return -errno;
  const bool attached = attach(fd, reinterpret_cast<sockaddr*>(&raw), static_cast<socklen_t>(length)) == 0;
  const int status = attached ? uv_pipe_open(&pipe, fd) : -errno;
  if (status < 0) ::close(fd);
  return status;
}

}  // namespace tickloop::io
