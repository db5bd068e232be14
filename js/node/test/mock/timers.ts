// mock.timers
import { codedError, invalidArgType, invalidArgValue } from "../../../core/internal/errors.ts";
import { validateNumber } from "../../../core/internal/validate.ts";
import type { Given } from "../options.ts";
import { MockClock, runningClocks } from "./clock.ts";
import { REPLACEMENTS } from "./replacements.ts";

function invalidState(message: string): Error {
  return codedError(Error, "ERR_INVALID_STATE", `Invalid state: ${message}`);
}

/** Node has the value and the reason this way round. */
function checkNotNegative(time: number): void {
  if (time < 0) throw invalidArgValue("time", "positive integer", `${time}`);
}

function readStart(now: unknown): number {
  if (Number.isNaN(now)) throw invalidArgValue("now", now, `epoch must be a positive integer received ${now}`);
  if (!now) return 0;
  if (now instanceof Date) return now.getTime();
  validateNumber(now, "initialTime");
  checkNotNegative(now);
  return now;
}

function readApis(apis: unknown): string[] {
  if (!apis) return Object.keys(REPLACEMENTS);
  if (!Array.isArray(apis)) throw invalidArgType("options.apis", "an instance of Array", apis);
  for (const api of apis) {
    if (!Object.hasOwn(REPLACEMENTS, api)) throw invalidArgValue("options.apis", api, `option ${api} is not supported`);
  }
  return [...new Set(apis)];
}

/** Returns what undoes it. */
function replace(holder: object, key: string, value: unknown): () => void {
  const original = Object.getOwnPropertyDescriptor(holder, key);
  Object.defineProperty(holder, key, { value, writable: true, configurable: true });
  return () => {
    if (original === undefined) Reflect.deleteProperty(holder, key);
    else Object.defineProperty(holder, key, original);
  };
}

export class MockTimers {
  #clock: MockClock | undefined;
  #undo: (() => void)[] = [];

  enable(options: Given | null = {}): void {
    if (this.#clock !== undefined) throw invalidState("MockTimers is already enabled!");
    const apis = readApis(options?.apis);
    const clock = new MockClock(readStart(options?.now));
    this.#clock = clock;
    runningClocks.add(clock);
    for (const [holder, members] of apis.flatMap((api) => REPLACEMENTS[api](clock))) {
      for (const [key, value] of Object.entries(members)) this.#undo.push(replace(holder, key, value));
    }
  }

  tick(time = 1): void {
    const clock = this.#enabledClock();
    checkNotNegative(time);
    clock.advance(time);
  }

  /** It runs no timer. */
  setTime(time: unknown = 0): void {
    validateNumber(time, "time");
    checkNotNegative(time);
    this.#enabledClock().now = time;
  }

  runAll(): void {
    const clock = this.#enabledClock();
    const wait = clock.longestWait;
    if (wait !== undefined) clock.advance(wait);
  }

  reset(): void {
    if (this.#clock === undefined) return;
    this.#clock.clearAll();
    runningClocks.delete(this.#clock);
    this.#clock = undefined;
    for (const undo of this.#undo.splice(0)) undo();
  }

  [Symbol.dispose](): void {
    this.reset();
  }

  #enabledClock(): MockClock {
    if (this.#clock !== undefined) return this.#clock;
    throw invalidState("You should enable MockTimers first by calling the .enable function");
  }
}
