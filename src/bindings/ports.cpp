// What ties a MessagePort to the loop.

#include "bindings/services.hpp"
#include "boundary/handle_binding.hpp"
#include "io/message_port.hpp"

namespace tickloop::bindings {

void define_ports(Binding& binding, const Services& services) {
  binding.def("open", [&](std::string label) { return services.handles.open<io::MessagePort>(std::move(label)).id(); });
  boundary::HandleBinding<io::MessagePort> ports(binding, services.handles);
  ports.notice(io::MessagePort::kWoken);
  ports.def("wake", &io::MessagePort::wake);
}

}  // namespace tickloop::bindings
