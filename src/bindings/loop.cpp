#include "bindings/loop.hpp"

#include "engine/introspection.hpp"

namespace tickloop::bindings {

using engine::Arguments;
using engine::Value;
using loop::Channel;

namespace {

Value channel_layout(engine::Context& context) {
  const Value layout = context.object();
  const auto name = [&](std::string_view key, auto value) { layout.set(key, context.from(static_cast<int>(value))); };
  name("COMMAND_COUNT", Channel::command_count);
  name("DUE_COUNT", Channel::due_count);
  name("DUE_CURSOR", Channel::due_cursor);
  name("HOLDING_TIMERS", Channel::holding_timers);
  name("HOLDING_IMMEDIATES", Channel::holding_immediates);
  name("QUEUED_IMMEDIATES", Channel::queued_immediates);
  name("DUE_IMMEDIATES", Channel::due_immediates);
  name("CALLBACKS_RUN", Channel::callbacks_run);
  name("ATTENTION", Channel::attention);
  name("AT_DEADLINE", Channel::kAtDeadline);
  name("CANCEL", Channel::kCancel);
  name("COMMAND_CAPACITY", Channel::kCommandCapacity);
  name("IMMEDIATES_STEP", loop::Step::immediates);
  name("TIMERS_STEP", loop::Step::timers);
  return layout;
}

}  // namespace

Value loop_binding(engine::Context& context, loop::Loop& loop, loop::Worker& worker) {
  Channel& channel = loop.channel();
  const Value binding = context.object();
  binding.set("layout", channel_layout(context));
  binding.set("counters", context.view(channel.counters));
  binding.set("commandSlots", context.view(channel.command_slots));
  binding.set("commandDelays", context.view(channel.command_delays));
  binding.set("commandTimes", context.view(channel.command_times));
  binding.set("dueSlots", context.view(channel.due_slots));

  binding.set("drainMicrotasks", context.microtask_drainer());
  binding.set("loopTime", context.direct_function([&loop] { return loop::to_millis(loop.clock().start_for_timer()); }));
  binding.set("scriptTime", context.direct_function([&loop, &channel] {
    return loop::to_millis(loop.clock().read_for_script(channel.counters[Channel::callbacks_run]));
  }));
  binding.set("goOn", context.direct_function([&loop, &worker] { return static_cast<int>(loop.go_on(worker)); }));
  binding.set("shouldYield", context.direct_function([&worker] { return worker.should_yield() ? 1 : 0; }));

  context.define(binding, "flush", [&loop](const Arguments&) { loop.flush(); });
  context.define(binding, "passTime", [&loop](const Arguments& args) {
    loop::Clock& clock = loop.clock();
    if (clock.kind() != loop::Clock::Kind::simulated) return false;
    const double millis = std::min(args[0].to_number(), loop::to_millis(loop::kEndOfTime));
    clock.advance_to(clock.now() +
                     std::min(loop::from_millis(millis).time_since_epoch(), loop::kEndOfTime - clock.now()));
    return true;
  });
  context.define(binding, "deadlineOf", [&loop](const Arguments& args) {
    loop.flush();
    return loop::to_millis(loop.wheel().deadline(loop::Slot{args[0].to_int()}));
  });
  return binding;
}

Value rejections_binding(engine::Context& context) {
  const Value binding = context.object();
  context.define(binding, "listen", [](const Arguments& args) { engine::on_unhandled_rejection(args[0]); });
  context.define(binding, "isHandled", [](const Arguments& args) { return engine::promise_is_handled(args[0]); });
  return binding;
}

}  // namespace tickloop::bindings
