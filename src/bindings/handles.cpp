#include "bindings/handles.hpp"

#include <netinet/tcp.h>

#include <cerrno>

#include "bindings/exchange.hpp"
#include "bindings/system.hpp"
#include "io/listener.hpp"
#include "io/lookup.hpp"
#include "io/signals.hpp"
#include "io/standard_input.hpp"
#include "io/stream.hpp"

namespace tickloop::bindings {

using engine::Arguments;
using engine::Context;
using engine::Value;
using io::Address;
using io::Handles;
using io::Stream;

namespace {

io::HandleId to_id(Value value) {
  return static_cast<io::HandleId>(value.to_number());
}

Address to_address(Value value) {
  return {static_cast<Address::Family>(value.get("family").to_int()), value.get("address").to_string(),
          value.get("port").to_int()};
}

Value from_address(Context& context, const Address& address) {
  const Value value = context.object();
  value.set("address", context.from(address.host));
  value.set("family", context.from(address.family == Address::Family::ipv6 ? "IPv6" : "IPv4"));
  value.set("port", context.from(address.port));
  return value;
}

/// Defines a function whose first argument is a handle's id. It gives EBADF for one that is closed or of another kind.
template <class Kind, class Body>
void define_for(Value binding, Handles& handles, std::string_view name, Body body) {
  Context& context = binding.context();
  context.define(binding, name, [&context, &handles, body](const Arguments& args) {
    Kind* handle = handles.find<Kind>(to_id(args[0]));
    return handle == nullptr ? context.from(static_cast<int>(UV_EBADF)) : context.from(body(*handle, args));
  });
}

void define_openers(Value binding, Handles& handles, const Options& options) {
  Context& context = binding.context();
  const auto require_network = [&options] { require_access(options.network, "the network", "network"); };
  context.define(binding, "requireNetwork", [=](const Arguments&) { require_network(); });
  context.define(binding, "openSocket", [=, &handles](const Arguments& args) {
    require_network();
    return handles.open<Stream>(Stream::new_socket(handles.uv(), args[0].to_boolean()), "not connected").id();
  });
  context.define(binding, "openServer", [=, &handles](const Arguments& args) {
    require_network();
    return handles.open<io::Listener>(args[0].to_boolean()).id();
  });
  context.define(binding, "openLookup", [=, &handles](const Arguments& args) {
    require_network();
    return handles.open<io::Lookup>(args[0].to_string(), args[1].to_int(), args[2].to_int()).id();
  });
  context.define(binding, "openStandardInput", [&](const Arguments&) {
    require_access(options.standard_input, "standard input", "standard_input");
    return io::open_standard_input(handles);
  });
}

void define_server_calls(Value binding, Handles& handles) {
  define_for<io::Listener>(binding, handles, "listen", [](io::Listener& listener, const Arguments& args) {
    const auto is_set = [&](std::string_view name) { return args[2].get(name).to_boolean(); };
    const int status = listener.listen(to_address(args[1]), {.backlog = args[2].get("backlog").to_int(),
                                                             .ipv6_only = is_set("ipv6Only"),
                                                             .reuse_port = is_set("reusePort"),
                                                             .open_to_all = (is_set("readableAll") ? UV_READABLE : 0) |
                                                                            (is_set("writableAll") ? UV_WRITABLE : 0)});
    Context& context = args[0].context();
    return status < 0 ? context.from(status) : from_address(context, listener.address());
  });
}

void define_stream_calls(Value binding, Handles& handles) {
  const auto define = [&](std::string_view name, auto body) { define_for<Stream>(binding, handles, name, body); };
  define("connect", [](Stream& stream, const Arguments& args) { return stream.connect(to_address(args[1])); });
  define("writeLarge", [](Stream& stream, const Arguments& args) { return stream.write(args[1].bytes()); });
  define("waitingBytes", [](Stream& stream, const Arguments&) { return stream.waiting_bytes(); });
  define("shutDown", [](Stream& stream, const Arguments&) {
    stream.shut_down();
    return 0;
  });
  define("isTerminal", [](Stream& stream, const Arguments&) { return stream.terminal() != nullptr; });
  define("setRawMode", [](Stream& stream, const Arguments& args) -> int {
    if (stream.terminal() == nullptr) return UV_ENOTTY;
    return uv_tty_set_mode(stream.terminal(), args[1].to_boolean() ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL);
  });
}

template <class Setting>
int set_option(uv_tcp_t& tcp, int level, int name, const Setting& setting) {
  const int fd = io::descriptor_of(reinterpret_cast<uv_handle_t&>(tcp));
  return setsockopt(fd, level, name, &setting, sizeof setting) == 0 ? 0 : -errno;
}

void define_tcp_calls(Value binding, Handles& handles) {
  Context& context = binding.context();
  const auto define = [&](std::string_view name, auto body) {
    define_for<Stream>(binding, handles, name, [&context, body](Stream& stream, const Arguments& args) {
      return stream.tcp() == nullptr ? context.from(static_cast<int>(UV_ENOTSUP))
                                     : context.from(body(*stream.tcp(), args));
    });
  };
  const auto address_from = [&context](int (*read)(const uv_tcp_t&, Address&)) {
    return [&context, read](uv_tcp_t& tcp, const Arguments&) {
      Address address;
      const int status = read(tcp, address);
      return status < 0 ? context.from(status) : from_address(context, address);
    };
  };
  define("localAddress", address_from(io::local_address));
  define("peerAddress", address_from(io::peer_address));
  define("bind", [](uv_tcp_t& tcp, const Arguments& args) { return io::bind_tcp(tcp, to_address(args[1]), 0); });
  define("setNoDelay", [](uv_tcp_t& tcp, const Arguments& args) { return uv_tcp_nodelay(&tcp, args[1].to_int()); });
  define("setKeepAlive", [](uv_tcp_t& tcp, const Arguments& args) {
    // A value of zero, which the system refuses, leaves that setting as it was.
    set_option(tcp, IPPROTO_TCP, TCP_KEEPIDLE, args[2].to_int());
    set_option(tcp, IPPROTO_TCP, TCP_KEEPINTVL, args[3].to_int());
    set_option(tcp, IPPROTO_TCP, TCP_KEEPCNT, args[4].to_int());
    return set_option(tcp, SOL_SOCKET, SO_KEEPALIVE, args[1].to_int());
  });
  define("resetOnClose", [](uv_tcp_t& tcp, const Arguments&) {
    return set_option(tcp, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
  });
}

}  // namespace

Value handles_binding(Context& context, Dispatcher& dispatcher, Handles& handles, const Options& options) {
  if (options.network) io::ignore_broken_pipes();
  const Value binding = context.object();
  define_exchange(binding, dispatcher, handles);
  context.define(binding, "close", [&](const Arguments& args) { return handles.close(to_id(args[0])); });
  define_for<io::Handle>(binding, handles, "setReferenced", [](io::Handle& handle, const Arguments& args) {
    handle.set_referenced(args[1].to_boolean());
    return 0;
  });
  define_for<io::Handle>(binding, handles, "setReading", [](io::Handle& handle, const Arguments& args) {
    return handle.set_reading(args[1].to_boolean());
  });
  define_openers(binding, handles, options);
  define_server_calls(binding, handles);
  define_stream_calls(binding, handles);
  define_tcp_calls(binding, handles);
  return binding;
}

}  // namespace tickloop::bindings
