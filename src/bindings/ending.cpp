// The ways in which a script ends itself.

#include "bindings/services.hpp"
#include "boundary/outcome.hpp"

namespace tickloop::bindings {

void define_ending(Binding& ending, const Services& services) {
  ending.def("exit", [&](int status, std::optional<std::string> result_json) {
    services.end({.status = status, .reason = ExitReason::exit, .result = std::move(result_json)});
    return boundary::Never();
  });
  ending.def("fail", [&](int status, boundary::ErrorDescription description) {
    services.end({.status = status, .error = Error(std::move(description))});
    return boundary::Never();
  });
}

}  // namespace tickloop::bindings
