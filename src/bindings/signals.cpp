#include "bindings/signals.hpp"

#include <cstring>
#include <memory>
#include <string>

#include "bindings/system.hpp"

namespace tickloop::bindings {

using engine::Arguments;
using engine::Value;

namespace {

Value signal_numbers(engine::Context& context) {
  const Value numbers = context.object();
  for (int number = 1; number <= SIGSYS; ++number) {
    numbers.set(std::string("SIG") + sigabbrev_np(number), context.from(number));
  }
  numbers.set("SIGIO", context.from(SIGIO));
  numbers.set("SIGIOT", context.from(SIGIOT));
  return numbers;
}

}  // namespace

Value signals_binding(engine::Context& context, Dispatcher& dispatcher, io::Signals& signals, bool allowed) {
  const Value binding = context.object();
  binding.set("numbers", signal_numbers(context));
  context.define(binding, "listen", [&, allowed](const Arguments& args) -> std::int64_t {
    if (!allowed) return 0;
    return signals.listen(args[0].to_int(), [&, callback = std::make_shared<engine::Root>(args[1])] {
      const engine::Context::Scope scope(context);
      dispatcher.dispatch(callback->get());
    });
  });
  context.define(binding, "stopListening", [&](const Arguments& args) { signals.stop_listening(args[0].to_int()); });
  context.define(binding, "kill", [allowed](const Arguments& args) {
    require_access(allowed, "signals", "signals");
    return uv_kill(args[0].to_int(), args[1].to_int());
  });
  return binding;
}

}  // namespace tickloop::bindings
