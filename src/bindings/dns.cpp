// Name lookups.

#include "bindings/endpoint.hpp"
#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/request.hpp"
#include "io/lookup.hpp"

namespace tickloop::bindings {

void define_dns(Binding& dns, const Services& services) {
  dns.def("lookUp", [&](const std::string& name, int family, int flags) {
    boundary::require_network(services.options);
    return io::look_up(services.requests, name, family, flags);
  });
  dns.def("lookUpService", [&](const Endpoint& endpoint) {
    boundary::require_network(services.options);
    return io::look_up_service(services.requests, endpoint.to_address());
  });
}

}  // namespace tickloop::bindings
