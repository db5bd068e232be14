#include "boundary/utf8.hpp"

#include "bindings/services.hpp"

namespace tickloop::bindings {

void define_utf8(Binding& utf8, const Services& /*services*/) {
  boundary::add_utf8_functions(utf8);
}

}  // namespace tickloop::bindings
