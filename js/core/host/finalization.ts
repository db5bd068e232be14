// A FinalizationRegistry whose callbacks run as tasks of their own runtime's loop.
import { counters, Counter, queueTask } from "native:loop";
import { construct, defineHidden, newList } from "../internal/primordials.ts";
import { callGuarded } from "../loop/ticks.ts";

function queueing(cleanup: (held: unknown) => void): (held: unknown) => void {
  let waiting = newList<unknown>();
  function runWaiting(): void {
    const batch = waiting;
    waiting = newList();
    for (let index = 0; index < batch.length; index++) {
      callGuarded(cleanup, [batch[index]]);
      // The time limit applies to each.
      counters[Counter.CALLBACKS_RUN]++;
    }
  }
  return (held) => {
    waiting[waiting.length] = held;
    if (waiting.length === 1) queueTask(runWaiting);
  };
}

export const QueuedFinalizationRegistry = new Proxy(FinalizationRegistry, {
  __proto__: null,
  construct(target, args, newTarget) {
    const cleanup = args[0];
    return construct(target, [typeof cleanup === "function" ? queueing(cleanup) : cleanup], newTarget);
  },
} as ProxyHandler<FinalizationRegistryConstructor>);

defineHidden(FinalizationRegistry.prototype, "constructor", QueuedFinalizationRegistry);
