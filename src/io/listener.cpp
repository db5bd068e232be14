#include "io/listener.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "io/stream.hpp"

namespace tickloop::io {
namespace {

/// The rest wait in the system's backlog, so that a flood of them cannot keep timers waiting.
constexpr std::size_t kMostAcceptedInTurn = 128;

/// The process at the other end of a Unix socket, or 0 if it is not connected.
pid_t peer_process(const uv_any_handle& unix_socket) {
  ucred peer{};
  socklen_t length = sizeof peer;
  getsockopt(descriptor_of(unix_socket.handle), SOL_SOCKET, SO_PEERCRED, &peer, &length);
  return peer.pid;
}

}  // namespace

Listener::Listener(Handles& handles, bool is_unix)
    : Handle(handles, {is_unix ? "PipeWrap" : "TCPServerWrap", PendingWork::Kind::server, loop::Pace::free}) {}

void Listener::release() {
  uv_.reset();
  accepted_.clear();
  std::erase(handles().listeners(), this);
  for (const std::shared_ptr<LoopbackTraffic>& traffic : std::exchange(expected_, {})) {
    traffic->in_backlog = false;
    if (traffic->client.wire) {
      traffic->client.wire->finish(UV_ECONNRESET);
      traffic->server.wire->refusal = UV_ECONNRESET;
    }
    traffic->client.notify();
  }
}

int Listener::bind_to_path() {
  if (address_.is_bad_path()) return UV_EINVAL;
  uv_ = Stream::new_socket(handles().uv(), true);
  if (address_.is_abstract()) return open_unix_socket(uv_->pipe, address_, ::bind);
  const int status = uv_pipe_bind(&uv_->pipe, address_.host.c_str());
  // Nothing can connect before listen(), so the mode that the file had until now does no harm.
  if (status == 0 && settings_.umask && chmod(address_.host.c_str(), ACCESSPERMS & ~*settings_.umask) < 0)
    return -errno;
  const int open_to_all = (settings_.readable_by_all ? UV_READABLE : 0) | (settings_.writable_by_all ? UV_WRITABLE : 0);
  return status < 0 || open_to_all == 0 ? status : uv_pipe_chmod(&uv_->pipe, open_to_all);
}

int Listener::bind_to_port() {
  const bool is_ipv6 = address_.family == Address::Family::ipv6;
  uv_ = new_uv_handle();
  if (const int status = uv_tcp_init_ex(handles().uv(), &uv_->tcp, is_ipv6 ? AF_INET6 : AF_INET); status < 0) {
    uv_->handle.type = UV_UNKNOWN_HANDLE;  // libuv has forgotten it, so it must not be closed.
    return status;
  }
  if (settings_.reuse_port) {
    const int on = 1;
    setsockopt(descriptor_of(uv_->handle), SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
  }
  const int status = bind_tcp(uv_->tcp, address_, is_ipv6 && settings_.ipv6_only ? UV_TCP_IPV6ONLY : 0);
  return status < 0 ? status : local_address(uv_->tcp, address_);
}

int Listener::listen(const Address& address, const Settings& settings) {
  address_ = address;
  settings_ = settings;
  if (const int status = address.is_path() ? bind_to_path() : bind_to_port(); status < 0) return status;
  uv_->handle.data = this;
  const int status = uv_listen(&uv_->stream, settings.backlog, [](uv_stream_t* server, int result) {
    auto& self = *static_cast<Listener*>(server->data);
    if (result == 0) {
      self.accept();
    } else if (!self.has_undelivered_notices()) {
      self.post(kConnection, result);
    }
  });
  if (status < 0) return status;

  entry().set_label("listening on " + address_.text());
  // Another process may get the connections to a shared port.
  if (handles().clock_is_simulated() && !settings.reuse_port) {
    handles().listeners().push_back(this);
    // A server that comes back, or comes late, is as much the script's own. A port that the system chose proves
    // nothing.
    const auto reaches_this = [this](const Address& target) { return answers_at(target, target); };
    const bool is_chosen = address.is_path() || address.port != 0;
    has_own_clients_ = is_chosen && std::ranges::any_of(handles().local_targets(), reaches_this);
  }
  update_pace();
  return 0;
}

void Listener::accept() {
  held_back_ = accepted_.size() == kMostAcceptedInTurn && handles().policy() == nullptr;
  if (held_back_) return;
  UvHandle client = Stream::new_socket(handles().uv(), address_.is_path());
  if (const int status = uv_accept(&uv_->stream, &client->stream); status < 0) {
    post(kConnection, status);
    return;
  }
  accepted_.push_back(std::move(client));
  enqueue(kConnection.name, [this] { deliver_connection(); });
}

void Listener::deliver_connection() {
  UvHandle client = std::move(accepted_.front());
  accepted_.pop_front();
  if (held_back_) accept();

  const std::shared_ptr<LoopbackTraffic> traffic = take_traffic_of(*client);
  const Stream& stream =
      handles().open<Stream>(std::move(client), PendingWork::Kind::socket, "connection on " + address_.text(), traffic);
  notify(kConnection, static_cast<std::int64_t>(stream.id()));
}

void Listener::set_referenced(bool referenced) {
  Handle::set_referenced(referenced);
  update_pace();
}

/// A server waits for the outside, unless the script has shown that it does not.
void Listener::update_pace() {
  const bool waits = entry().referenced() && !has_own_clients_ && handles().policy() == nullptr;
  entry().set_pace(waits ? loop::Pace::real_time : loop::Pace::free);
}

bool Listener::answers_at(const Address& target, const Address& client) const {
  if (target.is_path() || address_.is_path()) return target == address_;
  if (target.port != address_.port) return false;
  if (!address_.is_wildcard()) return target.host == address_.unmapped().host;
  const bool is_local = target.is_loopback() || target.is_wildcard() || target.host == client.host;
  const bool takes_both_families = address_.family == Address::Family::ipv6 && !settings_.ipv6_only;
  return is_local && (takes_both_families || target.family == address_.family);
}

std::shared_ptr<LoopbackTraffic> Listener::expect_own_client(const uv_any_handle& client, const Address& target) {
  Address client_address;
  const bool is_on_its_way =
      target.is_path() ? peer_process(client) == getpid() : local_address(client.tcp, client_address) == 0;
  if (!is_on_its_way || !answers_at(target.unmapped(), client_address.unmapped())) return nullptr;
  has_own_clients_ = true;
  update_pace();
  return expected_.emplace_back(
      std::make_shared<LoopbackTraffic>(LoopbackTraffic{.client_address = client_address.unmapped()}));
}

std::shared_ptr<LoopbackTraffic> Listener::take_traffic_of(const uv_any_handle& accepted) {
  if (expected_.empty()) return nullptr;
  // The clients of a Unix socket have no address, but arrive in order.
  Address client;
  if (address_.is_path() ? peer_process(accepted) != getpid() : peer_address(accepted.tcp, client) < 0) return nullptr;
  const auto found = std::ranges::find(expected_, client.unmapped(), &LoopbackTraffic::client_address);
  if (found == expected_.end()) return nullptr;
  std::shared_ptr<LoopbackTraffic> traffic = std::move(*found);
  expected_.erase(found);
  traffic->in_backlog = false;
  traffic->client.notify();
  return traffic;
}

}  // namespace tickloop::io
