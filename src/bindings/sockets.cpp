// Opening, connecting and setting up TCP and Unix sockets, and their servers. streams.cpp reads and writes them.

#include <netinet/tcp.h>

#include <cerrno>

#include "bindings/endpoint.hpp"
#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/handle_binding.hpp"
#include "files/working_directory.hpp"
#include "io/listener.hpp"
#include "io/signals.hpp"
#include "io/stream.hpp"

namespace tickloop::bindings {
namespace {

using boundary::OrError;
using io::Listener;
using io::Stream;

template <class Setting>
int set_tcp_option(Stream& stream, int level, int name, const Setting& setting) {
  if (stream.tcp() == nullptr) return UV_ENOTSUP;
  const int fd = io::descriptor_of(reinterpret_cast<uv_handle_t&>(*stream.tcp()));
  return setsockopt(fd, level, name, &setting, sizeof setting) == 0 ? 0 : -errno;
}

OrError<AddressInfo> address_of(Stream& stream, int (*read)(const uv_tcp_t&, io::Address&)) {
  io::Address address;
  if (const int status = stream.tcp() == nullptr ? UV_ENOTSUP : read(*stream.tcp(), address); status < 0) return status;
  return AddressInfo::of(address);
}

/// A relative path starts from the script's working directory, which need not be the process's.
io::Address locate_endpoint(const Endpoint& endpoint, const files::WorkingDirectory& directory) {
  io::Address address = endpoint.to_address();
  if (address.is_path() && !address.is_abstract()) address.host = directory.spell(address.host);
  return address;
}

void define_clients(Binding& binding, io::Handles& handles, const files::WorkingDirectory& directory) {
  boundary::HandleBinding<Stream> sockets(binding, handles);
  sockets.notice(Stream::kConnected);
  sockets.def("connect", [&](Stream& stream, const Endpoint& target) {
    return stream.connect(locate_endpoint(target, directory));
  });
  sockets.def("bind", [](Stream& stream, const Endpoint& local) -> int {
    return stream.tcp() == nullptr ? UV_ENOTSUP : io::bind_tcp(*stream.tcp(), local.to_address(), 0);
  });
  sockets.def("localAddress", [](Stream& stream) { return address_of(stream, io::local_address); });
  sockets.def("peerAddress", [](Stream& stream) { return address_of(stream, io::peer_address); });
  sockets.def("setNoDelay", [](Stream& stream, bool enable) -> int {
    return stream.tcp() == nullptr ? UV_ENOTSUP : uv_tcp_nodelay(stream.tcp(), enable ? 1 : 0);
  });
  sockets.def("setKeepAlive", [](Stream& stream, bool enable, int idle_seconds, int interval_seconds, int probes) {
    // A value of zero, which the system refuses, leaves that setting as it was.
    set_tcp_option(stream, IPPROTO_TCP, TCP_KEEPIDLE, idle_seconds);
    set_tcp_option(stream, IPPROTO_TCP, TCP_KEEPINTVL, interval_seconds);
    set_tcp_option(stream, IPPROTO_TCP, TCP_KEEPCNT, probes);
    return set_tcp_option(stream, SOL_SOCKET, SO_KEEPALIVE, enable ? 1 : 0);
  });
  sockets.def("resetOnClose", [](Stream& stream) {
    return set_tcp_option(stream, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
  });
}

void define_servers(Binding& binding, io::Handles& handles, const files::WorkingDirectory& directory) {
  boundary::HandleBinding<Listener> servers(binding, handles);
  servers.notice(Listener::kConnection);
  servers.def("listen", [&](Listener& listener, const Endpoint& local, Listener::Settings settings) {
    settings.umask = directory.own_umask();
    const int status = listener.listen(locate_endpoint(local, directory), settings);
    return status < 0 ? OrError<AddressInfo>(status) : AddressInfo::of(listener.address());
  });
}

}  // namespace

void define_sockets(Binding& binding, const Services& services) {
  if (services.options.network) io::ignore_broken_pipes();
  io::Handles& handles = services.handles;
  binding.def("requireNetwork", [&] { boundary::require_network(services.options); });
  binding.def("openSocket", [&](bool is_unix) {
    boundary::require_network(services.options);
    return handles.open<Stream>(Stream::new_socket(handles.uv(), is_unix), PendingWork::Kind::socket, "not connected")
        .id();
  });
  binding.def("openServer", [&](bool is_unix) {
    boundary::require_network(services.options);
    return handles.open<Listener>(is_unix).id();
  });
  define_clients(binding, handles, services.working_directory);
  define_servers(binding, handles, services.working_directory);
}

}  // namespace tickloop::bindings
