import { eventLoopUtilization, monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";

const delays = monitorEventLoopDelay({ resolution: 5 });
console.log(delays.enable(), delays.enable());
while (delays.count === 0) await sleep(10);

const before = eventLoopUtilization();
for (const end = performance.now() + 100; performance.now() < end; );
const busy = eventLoopUtilization(before);
// In parts, since a stall can take up the whole of one wait and leave no idle time.
for (let part = 0; part < 30; part++) await sleep(10);
const whole = performance.eventLoopUtilization(before);
console.log(busy.utilization, whole.idle > 0, whole.active >= 99, delays.max >= 99e6);
// It is left running, and does not hold the loop.
