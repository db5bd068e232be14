// Catching and sending signals. Unless the host allows it, none is caught and none is sent.

#include "io/signals.hpp"

#include <cstring>

#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/callback.hpp"

namespace tickloop::bindings {
namespace {

using SignalNumbers = boundary::Typed<"Record<string, number>">;

/// In order of number, which a map would lose.
SignalNumbers signal_numbers(engine::Context& context) {
  const engine::Value numbers = context.object();
  for (int number = 1; number <= SIGSYS; ++number) {
    numbers.set(std::string("SIG") + sigabbrev_np(number), context.from(number));
  }
  numbers.set("SIGIO", context.from(SIGIO));
  numbers.set("SIGIOT", context.from(SIGIOT));
  return numbers;
}

}  // namespace

void define_signals(Binding& signals, const Services& services) {
  signals.constant("numbers", signal_numbers(signals.context()));
  // Gives an id in the ledger, libuv's error, or 0 if the host keeps signals from the script.
  signals.def("listen", [&](int number, boundary::Callback<> callback) -> std::int64_t {
    return services.options.signals ? services.signals.listen(number, [callback] { callback.dispatch(); }) : 0;
  });
  signals.def("stopListening", [&](int number) { services.signals.stop_listening(number); });
  signals.def("kill", [&](int pid, int number) {
    boundary::require_access(services.options.signals, "signals", "signals");
    return uv_kill(pid, number);
  });
}

}  // namespace tickloop::bindings
