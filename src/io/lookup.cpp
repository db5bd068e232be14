#include "io/lookup.hpp"

namespace tickloop::io {
namespace {

/// The resolver always answers in the end, so the simulated clock waits for it.
constexpr loop::Kind kLookup{"GetAddrInfoReqWrap", PendingWork::Kind::socket, loop::Pace::still};
constexpr loop::Kind kServiceLookup{"GetNameInfoReqWrap", PendingWork::Kind::request, loop::Pace::still};
constexpr std::size_t kLongestName = 255;

int address_family(int family) {
  if (family == 4) return AF_INET;
  return family == 6 ? AF_INET6 : AF_UNSPEC;
}

LookupResult resolve(const std::string& name, const addrinfo& hints) {
  // libuv would cut a longer name short, and look up what is left.
  if (name.size() > kLongestName) return UV_EINVAL;
  // With no callback libuv does the work here, and only counts the request on the loop that it is given.
  uv_loop_t counter{};
  uv_getaddrinfo_t request{};
  if (const int status = uv_getaddrinfo(&counter, &request, nullptr, name.c_str(), nullptr, &hints); status < 0) {
    return status;
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> results(request.addrinfo, uv_freeaddrinfo);
  std::vector<std::string> addresses;
  for (const addrinfo* result = results.get(); result != nullptr; result = result->ai_next) {
    addresses.push_back(Address::from(*result->ai_addr).host);
  }
  return addresses;
}

ServiceResult resolve_service(const Address& address) {
  sockaddr_storage raw{};
  uv_loop_t counter{};
  uv_getnameinfo_t request{};
  int status = address.to_sockaddr(raw);
  if (status == 0) status = uv_getnameinfo(&counter, &request, nullptr, reinterpret_cast<sockaddr*>(&raw), NI_NAMEREQD);
  if (status < 0) return status;
  return std::tuple<std::string, std::string>(request.host, request.service);
}

}  // namespace

Request<ServiceResult> look_up_service(Requests& requests, const Address& address) {
  return requests.start(kServiceLookup, "looking up " + address.text(), [address] { return resolve_service(address); });
}

Request<LookupResult> look_up(Requests& requests, const std::string& name, int family, int flags) {
  const addrinfo hints{.ai_flags = flags, .ai_family = address_family(family), .ai_socktype = SOCK_STREAM};
  return requests.start(kLookup, "looking up " + name, [name, hints] { return resolve(name, hints); });
}

}  // namespace tickloop::io
