// What mock.timers puts in place of each API. The built-ins' own time-outs use none of these, and so stay real.
import { invalidArgType } from "../../../core/internal/errors.ts";
import { settings } from "../../../core/internal/settings.ts";
import defer * as aborts from "../../../web/abort-listener.ts";
import defer * as abort from "../../../web/abort.ts";
import defer * as exceptions from "../../../web/dom-exception.ts";
import timers from "../../timers.ts";
import promises from "../../timers/promises.ts";
import { abortError, readOptions } from "../../timers/wait.ts";
import type { Body } from "../step.ts";
import { IMMEDIATELY, type MockClock } from "./clock.ts";

/** An object, and the properties to give it. */
export type Replacement = [holder: object, members: object];

function sleep(clock: MockClock, delay: unknown, value: unknown, options: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const { signal } = readOptions(options);
    const wake = (): void => {
      subscription?.remove();
      resolve(value);
    };
    const timer = clock.arm(wake, delay, false, []);
    const subscription =
      signal &&
      aborts.onAbort(signal, () => {
        timer.close();
        reject(abortError(signal));
      });
  });
}

async function* beats(clock: MockClock, delay: unknown, value: unknown, options: unknown): AsyncGenerator<unknown> {
  const { signal } = readOptions(options);
  let unread = 0;
  let wake = (): void => {};
  const beat = (): void => {
    unread++;
    wake();
  };
  const timer = clock.arm(beat, delay, true, []);
  const subscription = signal && aborts.onAbort(signal, () => wake());
  try {
    for (;;) {
      if (signal?.aborted) throw abortError(signal);
      if (unread > 0) {
        unread--;
        yield value;
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    timer.close();
    subscription?.remove();
  }
}

function mockDate(clock: MockClock, RealDate: DateConstructor): object {
  function MockDate(...args: unknown[]): unknown {
    const target: unknown = new.target;
    if (target === undefined) return new RealDate(clock.now).toString();
    return Reflect.construct(RealDate, args.length === 0 ? [clock.now] : args, new.target);
  }
  Object.defineProperties(MockDate, Object.getOwnPropertyDescriptors(RealDate));
  return Object.defineProperties(MockDate, {
    now: { value: () => clock.now, writable: true, configurable: true },
    toString: { value: () => "function Date() { [native code] }", writable: true, configurable: true },
    isMock: { value: true, enumerable: true },
  });
}

function timeoutSignal(clock: MockClock, delay: unknown): object {
  if (typeof delay !== "number") throw invalidArgType("delay", "of type number", delay);
  const controller = new abort.AbortController();
  const reason = () => new exceptions.DOMException("The operation was aborted due to timeout", "TimeoutError");
  clock.arm(() => controller.abort(reason()), delay, false, []);
  return controller.signal;
}

function everywhere(members: object): Replacement[] {
  return [
    [globalThis, members],
    [timers, members],
  ];
}

/** In the app profile, the global functions deal in numbers. */
function timerFunctions(clock: MockClock, kind: "Timeout" | "Interval"): Replacement[] {
  const [setName, clearName] = [`set${kind}`, `clear${kind}`];
  const arm = (callback: Body, delay: unknown, ...args: unknown[]) =>
    clock.arm(callback, delay, kind === "Interval", args);
  const withObjects = { [setName]: arm, [clearName]: (timer: unknown) => void clock.clear(timer) };
  if (!settings.numericGlobalTimers) return everywhere(withObjects);
  const withNumbers = {
    [setName]: (callback: Body, delay: unknown, ...args: unknown[]) => arm(callback, delay, ...args).id,
    [clearName]: (timer: unknown) => void clock.clear(clock.withId(timer) ?? timer),
  };
  return [
    [globalThis, withNumbers],
    [timers, withObjects],
  ];
}

export const REPLACEMENTS: Record<string, (clock: MockClock) => Replacement[]> = {
  setTimeout: (clock) => [
    ...timerFunctions(clock, "Timeout"),
    [promises, { setTimeout: sleep.bind(undefined, clock) }],
  ],
  setInterval: (clock) => [
    ...timerFunctions(clock, "Interval"),
    [promises, { setInterval: beats.bind(undefined, clock) }],
  ],
  setImmediate: (clock) => [
    ...everywhere({
      setImmediate: (callback: Body, ...args: unknown[]) => clock.arm(callback, IMMEDIATELY, false, args),
      clearImmediate: (timer: unknown) => void clock.clear(timer),
    }),
    [promises, { setImmediate: sleep.bind(undefined, clock, IMMEDIATELY) }],
  ],
  Date: (clock) => [[globalThis, { Date: mockDate(clock, Reflect.get(globalThis, "Date")) }]],
  "scheduler.wait": (clock) => [
    [promises.scheduler, { wait: (delay: unknown, options: unknown) => sleep(clock, delay, undefined, options) }],
  ],
  "AbortSignal.timeout": (clock) => [[abort.AbortSignal, { timeout: timeoutSignal.bind(undefined, clock) }]],
};
