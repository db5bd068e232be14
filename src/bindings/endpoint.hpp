#pragma once

// The two forms in which an io::Address crosses to script and back.

#include <optional>
#include <string>

#include "io/address.hpp"

namespace tickloop::bindings {

struct Endpoint {
  /// 4 or 6, or 0 for a Unix socket's path.
  int family = 0;
  std::string address;
  std::optional<int> port;

  [[nodiscard]] io::Address to_address() const {
    return {static_cast<io::Address::Family>(family), address, port.value_or(0)};
  }

  static constexpr auto kScriptName = "Endpoint";
  static void fields(auto field) {
    field("family", &Endpoint::family);
    field("address", &Endpoint::address);
    field("port", &Endpoint::port);
  }
};

/// As a socket's address() gives it.
struct AddressInfo {
  std::string address;
  std::string family;
  int port = 0;

  static AddressInfo of(const io::Address& address) {
    return {address.host, address.family == io::Address::Family::ipv6 ? "IPv6" : "IPv4", address.port};
  }

  static constexpr auto kScriptName = "AddressInfo";
  static void fields(auto field) {
    field("address", &AddressInfo::address);
    field("family", &AddressInfo::family);
    field("port", &AddressInfo::port);
  }
};

}  // namespace tickloop::bindings
