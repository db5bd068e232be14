// What every kind of handle has.

#include "bindings/services.hpp"
#include "boundary/handle_binding.hpp"

namespace tickloop::bindings {

void define_handles(Binding& binding, const Services& services) {
  boundary::HandleBinding<io::Handle> handles(binding, services.handles);
  handles.notice(io::Handle::kClosed);
  handles.def("setReferenced", &io::Handle::set_referenced);
  binding.def("close", [&](io::HandleId id) { return services.handles.close(id); });
}

}  // namespace tickloop::bindings
