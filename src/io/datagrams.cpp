#include "io/datagrams.hpp"

namespace tickloop::io {
namespace {

constexpr loop::Kind kDatagramSocket{"UDPWrap", PendingWork::Kind::socket, loop::Pace::free};
constexpr loop::Kind kWaitingSend{"SendWrap", PendingWork::Kind::socket, loop::Pace::real_time};

/// The rest wait in the system's buffer, so that a flood can neither keep timers waiting nor fill the memory.
constexpr int kMostUndelivered = 32;

struct SendRequest : uv_udp_send_t {
  std::string bytes;
};

/// Calls `use` with the address in the system's form, or with null if there is none.
template <class Use>
int with_sockaddr(const std::optional<Address>& address, Use use) {
  if (!address) return use(nullptr);
  sockaddr_storage raw{};
  const int status = address->to_sockaddr(raw);
  return status < 0 ? status : use(reinterpret_cast<const sockaddr*>(&raw));
}

}  // namespace

DatagramSocket::DatagramSocket(Handles& handles) : Handle(handles, kDatagramSocket, "UDP, not bound") {
  uv_udp_init(handles.uv(), udp());  // It cannot fail: there is no descriptor yet.
  uv_->handle.data = this;
  entry().set_idle(true);
}

int DatagramSocket::bind(const Address& address, unsigned flags, bool reuse_port) {
  if (reuse_port && descriptor_of(uv_->handle) < 0) {
    // libuv has a flag for this only from version 1.49 on.
    const int fd = ::socket(address.family == Address::Family::ipv6 ? AF_INET6 : AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (fd < 0) return -errno;
    const int on = 1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
    uv_udp_open(udp(), fd);
  }
  const int status = with_sockaddr(address, [&](const sockaddr* raw) { return uv_udp_bind(udp(), raw, flags); });
  if (status < 0) return status;
  this->address(local_.emplace(), uv_udp_getsockname);
  entry().set_label("UDP on " + local_->text());
  entry().set_idle(false);
  update_pace();
  return start_receiving();
}

int DatagramSocket::connect(const std::optional<Address>& peer) {
  const int status = with_sockaddr(peer, [&](const sockaddr* raw) { return uv_udp_connect(udp(), raw); });
  if (status == 0) peer_ = peer;
  return status;
}

int DatagramSocket::address(Address& address, int (*read)(const uv_udp_t*, sockaddr*, int*)) const {
  sockaddr_storage storage{};
  auto* const raw = reinterpret_cast<sockaddr*>(&storage);
  int length = sizeof storage;
  const int status = read(&uv_->udp, raw, &length);
  if (status == 0) address = Address::from(*raw);
  return status;
}

int DatagramSocket::start_receiving() {
  const uv_alloc_cb lend = [](uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
    const std::span<std::byte> memory = static_cast<DatagramSocket*>(handle->data)->handles().read_buffer();
    *buffer = {.base = reinterpret_cast<char*>(memory.data()), .len = memory.size()};
  };
  const uv_udp_recv_cb receive = [](uv_udp_t* udp, ssize_t count, const uv_buf_t* buffer, const sockaddr* sender,
                                    unsigned /*flags*/) {
    static_cast<DatagramSocket*>(udp->data)->on_message(count, *buffer, sender);
  };
  return uv_udp_recv_start(udp(), lend, receive);
}

void DatagramSocket::on_message(ssize_t count, const uv_buf_t& buffer, const sockaddr* sender) {
  if (count < 0) post(kFailed, static_cast<int>(count));
  if (count < 0 || sender == nullptr) return;
  if (++undelivered_messages_ == kMostUndelivered) uv_udp_recv_stop(udp());
  const auto* const first = reinterpret_cast<const std::byte*>(buffer.base);
  enqueue(kMessage.name, [this, bytes = std::vector(first, first + count), from = Address::from(*sender)]() mutable {
    if (undelivered_messages_-- == kMostUndelivered) start_receiving();
    notify(kMessage, std::move(bytes), from.host, from.port);
  });
}

int DatagramSocket::send(std::span<const std::byte> message, const std::optional<Address>& target) {
  if (handles().clock_is_simulated() && (target || peer_)) note_own_peer(target ? *target : *peer_);
  return with_sockaddr(target, [&](const sockaddr* raw) {
    uv_buf_t buffer{.base = const_cast<char*>(reinterpret_cast<const char*>(message.data())), .len = message.size()};
    if (const int tried = uv_udp_try_send(udp(), &buffer, 1, raw); tried != UV_EAGAIN) return std::min(tried, 0);

    auto* const request = new SendRequest{{}, std::string(buffer.base, buffer.len)};
    buffer.base = request->bytes.data();
    const int status = uv_udp_send(request, udp(), &buffer, 1, raw, [](uv_udp_send_t* finished, int result) {
      const std::unique_ptr<SendRequest> owned(static_cast<SendRequest*>(finished));
      auto* const self = static_cast<DatagramSocket*>(finished->handle->data);
      if (self == nullptr) return;
      self->waiting_sends_.pop_front();
      self->post(kSent, result);
    });
    if (status < 0) {
      delete request;
      return status;
    }
    waiting_sends_.emplace_back(handles().ledger(), kWaitingSend, entry().label()).set_owner(entry());
    return 1;
  });
}

/// The system delivers a local message before the send returns, so the next poll finds it, and time may then jump.
void DatagramSocket::note_own_peer(const Address& target) {
  const Address wanted = target.unmapped();
  handles().for_each<DatagramSocket>([&](DatagramSocket& other) {
    if (!other.local_ || other.local_->port != wanted.port) return;
    const bool is_local = wanted.is_loopback() || wanted.is_wildcard();
    if (other.local_->is_wildcard() ? !is_local : other.local_->unmapped().host != wanted.host) return;
    for (DatagramSocket* socket : {this, &other}) {
      socket->has_own_peers_ = true;
      socket->update_pace();
    }
  });
}

void DatagramSocket::set_referenced(bool referenced) {
  Handle::set_referenced(referenced);
  update_pace();
}

/// A socket waits for the outside, unless the script has shown that it does not.
void DatagramSocket::update_pace() {
  const bool waits = entry().holding() && !has_own_peers_ && handles().policy() == nullptr;
  entry().set_pace(waits ? loop::Pace::real_time : loop::Pace::free);
}

}  // namespace tickloop::io
