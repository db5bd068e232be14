// node:timers/promises
import { codedError } from "../../core/internal/errors.ts";
import { create } from "../../core/internal/primordials.ts";
import { settings } from "../../core/internal/settings.ts";
import defer * as generator from "./interval-generator.ts";
import defer * as iterator from "./interval-iterator.ts";
import { setImmediate, setTimeout } from "./sleep.ts";

function setInterval<Value>(after: unknown, value: Value, options: unknown = undefined): AsyncIterableIterator<Value> {
  if (settings.iteratorsEndAtOnce) return new iterator.IntervalIterator(after, value, options);
  return generator.iterateInterval(after, value, options);
}

function checkReceiver(receiver: unknown): void {
  if (receiver !== scheduler)
    throw codedError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be of type Scheduler');
}

class Scheduler {
  constructor() {
    throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
  }

  yield(): Promise<void> {
    checkReceiver(this);
    return setImmediate(undefined);
  }

  wait(delay: unknown, options?: unknown): Promise<void> {
    checkReceiver(this);
    return setTimeout(delay, undefined, options);
  }
}

const scheduler: Scheduler = create(Scheduler.prototype);

export default { setTimeout, setImmediate, setInterval, scheduler };
