// UDP sockets.

#include "io/datagrams.hpp"

#include "bindings/endpoint.hpp"
#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/handle_binding.hpp"

namespace tickloop::bindings {
namespace {

using io::DatagramSocket;
using MaybeText = std::optional<std::string>;

std::optional<io::Address> to_address(const std::optional<Endpoint>& endpoint) {
  return endpoint ? std::optional(endpoint->to_address()) : std::nullopt;
}

const char* text_or_null(const MaybeText& text) {
  return text ? text->c_str() : nullptr;
}

void define_datagram_options(boundary::HandleBinding<DatagramSocket>& sockets) {
  const auto option = [&](std::string_view name, int (*set)(uv_udp_t*, int)) {
    sockets.def(name, [set](DatagramSocket& socket, int value) { return set(socket.udp(), value); });
  };
  option("setBroadcast", uv_udp_set_broadcast);
  option("setTTL", uv_udp_set_ttl);
  option("setMulticastTTL", uv_udp_set_multicast_ttl);
  option("setMulticastLoopback", uv_udp_set_multicast_loop);
  sockets.def("setMulticastInterface", [](DatagramSocket& socket, const std::string& address) {
    return uv_udp_set_multicast_interface(socket.udp(), address.c_str());
  });
  sockets.def("setMembership", [](DatagramSocket& socket, bool joins, const std::string& group,
                                  const MaybeText& interface, const MaybeText& source) {
    const uv_membership change = joins ? UV_JOIN_GROUP : UV_LEAVE_GROUP;
    if (!source) return uv_udp_set_membership(socket.udp(), group.c_str(), text_or_null(interface), change);
    return uv_udp_set_source_membership(socket.udp(), group.c_str(), text_or_null(interface), source->c_str(), change);
  });
  // A size of zero asks for the present one.
  sockets.def("bufferSize", [](DatagramSocket& socket, bool is_for_receiving, int size) {
    auto* const handle = reinterpret_cast<uv_handle_t*>(socket.udp());
    const int status = is_for_receiving ? uv_recv_buffer_size(handle, &size) : uv_send_buffer_size(handle, &size);
    return status < 0 ? status : size;
  });
}

}  // namespace

void define_datagrams(Binding& binding, const Services& services) {
  binding.def("open", [&] {
    boundary::require_network(services.options);
    return services.handles.open<DatagramSocket>().id();
  });

  boundary::HandleBinding<DatagramSocket> sockets(binding, services.handles);
  sockets.notice(DatagramSocket::kMessage);
  sockets.notice(DatagramSocket::kFailed);
  sockets.notice(DatagramSocket::kSent);
  sockets.def("bind",
              [](DatagramSocket& socket, const Endpoint& local, bool reuse_address, bool reuse_port, bool ipv6_only) {
                const unsigned flags = (reuse_address ? UV_UDP_REUSEADDR : 0) | (ipv6_only ? UV_UDP_IPV6ONLY : 0);
                return socket.bind(local.to_address(), flags, reuse_port);
              });
  sockets.def("connect", [](DatagramSocket& socket, const std::optional<Endpoint>& peer) {  //
    return socket.connect(to_address(peer));
  });
  sockets.def("send", [](DatagramSocket& socket, const std::optional<Endpoint>& target,
                         std::span<const std::byte> message) { return socket.send(message, to_address(target)); });
  sockets.def("address", [](DatagramSocket& socket, bool of_peer) {
    io::Address address;
    const int status = socket.address(address, of_peer ? uv_udp_getpeername : uv_udp_getsockname);
    return status < 0 ? boundary::OrError<AddressInfo>(status) : AddressInfo::of(address);
  });
  define_datagram_options(sockets);
}

}  // namespace tickloop::bindings
