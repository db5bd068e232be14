#pragma once

#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "io/address.hpp"
#include "io/requests.hpp"

namespace tickloop::io {

/// The addresses of a name, or libuv's error.
using LookupResult = std::variant<std::vector<std::string>, int>;

/// Asks the system's resolver. `family` is 4, 6, or 0 for both. `flags` are getaddrinfo()'s.
Request<LookupResult> look_up(Requests& requests, const std::string& name, int family, int flags);

/// The names of an address's host and service, or libuv's error.
using ServiceResult = std::variant<std::tuple<std::string, std::string>, int>;

Request<ServiceResult> look_up_service(Requests& requests, const Address& address);

}  // namespace tickloop::io
