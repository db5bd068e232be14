// The channel, the clock and the steps of a turn.

#include "loop/loop.hpp"

#include <utility>

#include "bindings/services.hpp"
#include "boundary/callback.hpp"
#include "io/mailbox.hpp"

namespace tickloop::bindings {
namespace {

using loop::Channel;

void define_channel(Binding& binding, loop::Loop& loop) {
  Channel& channel = loop.channel();
  binding.enumeration<Channel::Counter>("Counter");
  binding.constant("AT_DEADLINE", Channel::kAtDeadline);
  binding.constant("CANCEL", Channel::kCancel);
  binding.memory("counters", channel.counters);
  binding.memory("commandSlots", channel.command_slots);
  binding.memory("commandDelays", channel.command_delays);
  binding.memory("commandTimes", channel.command_times);
  binding.memory("dueSlots", channel.due_slots);
  binding.def("flush", [&loop] { loop.flush(); });
  binding.def("deadlineOf", [&loop](int slot) {
    loop.flush();
    return loop::to_millis(loop.wheel().deadline(loop::Slot{slot}));
  });
}

void define_clock(Binding& binding, loop::Clock& clock, const Channel& channel) {
  // For arming timers.
  binding.def("loopTime", [&clock, start = loop::Instant(), millis = 0.0]() mutable {
    // Timers that are armed together share a start, and converting it costs as much as reading it.
    const loop::Instant earlier = std::exchange(start, clock.start_for_timer());
    if (start != earlier) millis = loop::to_millis(start);
    return millis;
  });
  // For the script to see. Reads are counted, so that spinning moves the simulated clock.
  binding.def("scriptTime",
              [&] { return loop::to_millis(clock.read_for_script(channel.counters[Channel::callbacks_run])); });
  // Moves the simulated clock on by a positive time. Returns false for any other clock.
  binding.def("passTime", [&clock](double millis) {
    if (clock.kind() != loop::Clock::Kind::simulated) return false;
    const loop::Instant length = loop::from_millis(std::min(millis, loop::to_millis(loop::kEndOfTime)));
    clock.advance_to(clock.now() + std::min(length.time_since_epoch(), loop::kEndOfTime - clock.now()));
    return true;
  });
}

}  // namespace

void define_loop(Binding& binding, const Services& services) {
  loop::Loop& loop = services.loop;
  loop::Worker& worker = services.worker;
  define_channel(binding, loop);
  define_clock(binding, loop.clock(), loop.channel());

  binding.enumeration<loop::Step>("Step");
  binding.def("goOn", [&] { return static_cast<int>(loop.go_on(worker)); });
  binding.def("shouldYield", [&] { return worker.should_yield(); });
  binding.def("drainMicrotasks", [&context = binding.context()] { context.drain_microtasks(); });
  // Through the mailbox, which wakes this runtime's loop: the caller may be running in another runtime's poll().
  binding.def("queueTask", [&](boundary::Callback<> task) {
    services.mailbox.post([&loop, task] { loop.enqueue({.event = "queued"}, [task] { task.dispatch(); }); });
  });
}

}  // namespace tickloop::bindings
