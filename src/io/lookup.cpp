#include "io/lookup.hpp"

#include "io/address.hpp"

namespace tickloop::io {
namespace {

constexpr std::size_t kLongestName = 255;

int address_family(int family) {
  if (family == 4) return AF_INET;
  return family == 6 ? AF_INET6 : AF_UNSPEC;
}

}  // namespace

Lookup::Lookup(Handles& handles, const std::string& name, int family, int flags)
    : Handle(handles, "GetAddrInfoReqWrap", loop::Pace::still), request_(new uv_getaddrinfo_t{.data = this}) {
  entry().set_label("looking up " + name);
  const addrinfo hints{.ai_flags = flags, .ai_family = address_family(family), .ai_socktype = SOCK_STREAM};
  // libuv would cut a longer name short, and look up what is left.
  const int status = name.size() > kLongestName
                         ? UV_EINVAL
                         : uv_getaddrinfo(handles.uv(), request_, on_resolved, name.c_str(), nullptr, &hints);
  if (status < 0) on_resolved(request_, status, nullptr);
}

void Lookup::on_resolved(uv_getaddrinfo_t* request, int status, addrinfo* results) {
  auto* self = static_cast<Lookup*>(request->data);
  delete request;
  std::string addresses;
  for (const addrinfo* result = results; result != nullptr; result = result->ai_next) {
    if (!addresses.empty()) addresses += ' ';
    addresses += Address::from(*result->ai_addr).host;
  }
  uv_freeaddrinfo(results);
  if (self == nullptr) return;
  self->request_ = nullptr;
  self->post({Notice::Event::resolved, status, std::move(addresses)});
}

void Lookup::release() {
  if (request_ == nullptr) return;
  request_->data = nullptr;
  uv_cancel(reinterpret_cast<uv_req_t*>(std::exchange(request_, nullptr)));
}

}  // namespace tickloop::io
