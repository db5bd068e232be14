// `mock` and `t.mock`: makes mocks, and remembers them so that all can be undone.
import { invalidArgType, invalidArgValue } from "../../../core/internal/errors.ts";
import { validateBoolean, validateFunction, validateInteger, validateObject } from "../../../core/internal/validate.ts";
import defer * as absent from "../../absent/exports.ts";
import type { Given } from "../options.ts";
import type { Body } from "../step.ts";
import { type Mocked, mockFunction } from "./function.ts";
import { MockPropertyContext } from "./property.ts";
import defer * as timers from "./timers.ts";
import type { MockTimers } from "./timers.ts";

function isOptions(value: unknown): value is Given {
  return typeof value === "object" && value !== null;
}

function readTimes(options: unknown): number {
  validateObject(options, "options");
  const { times = Number.POSITIVE_INFINITY } = options as Given;
  if (times !== Number.POSITIVE_INFINITY) validateInteger(times, "options.times", 1);
  return times as number;
}

function validateKey(key: unknown, name: string): asserts key is string | symbol {
  if (typeof key !== "string" && typeof key !== "symbol")
    throw invalidArgType(name, "one of type string or symbol", key);
}

function inheritedDescriptor(object: object | null, key: PropertyKey): PropertyDescriptor | undefined {
  if (object === null) return undefined;
  return Object.getOwnPropertyDescriptor(object, key) ?? inheritedDescriptor(Object.getPrototypeOf(object), key);
}

/** The part of a property's descriptor that is to be mocked. */
function partOf({ getter = false, setter = false }: Given): "get" | "set" | "value" {
  validateBoolean(getter, "options.getter");
  validateBoolean(setter, "options.setter");
  if (getter && setter) throw invalidArgValue("options.setter", setter, "cannot be used with 'options.getter'");
  return getter ? "get" : setter ? "set" : "value";
}

export class MockTracker {
  #mocks: { restore(): void }[] = [];
  #timers: MockTimers | undefined;

  get timers(): MockTimers {
    this.#timers ??= new timers.MockTimers();
    return this.#timers;
  }

  fn(...args: unknown[]): Mocked {
    const optionsAt = args.slice(0, 2).findIndex(isOptions);
    // biome-ignore lint/complexity/useArrowFunction: a test may construct it
    const [original = function () {}, implementation = original] = optionsAt < 0 ? args : args.slice(0, optionsAt);
    validateFunction(original, "original");
    validateFunction(implementation, "implementation");
    const options = args[optionsAt < 0 ? 2 : optionsAt];
    const times = readTimes(options === undefined ? {} : options);
    return this.#track(mockFunction(original as Body, implementation as Body, times));
  }

  method(object: unknown, key: unknown, implementation?: unknown, options: unknown = {}): Mocked {
    if (isOptions(implementation)) return this.method(object, key, undefined, implementation);
    validateKey(key, "methodName");
    if (typeof object !== "function") validateObject(object, "object");
    if (implementation !== undefined) validateFunction(implementation, "implementation");
    const times = readTimes(options);
    const part = partOf(options as Given);

    const descriptor = inheritedDescriptor(object, key);
    const original: unknown = descriptor?.[part];
    if (typeof original !== "function") throw invalidArgValue("methodName", original, "must be a method");
    const putBack = () => void Object.defineProperty(object, key, descriptor as PropertyDescriptor);
    const mocked = mockFunction(original as Body, (implementation ?? original) as Body, times, putBack);
    Object.defineProperty(object, key, { ...descriptor, [part]: mocked });
    return this.#track(mocked);
  }

  getter(object: unknown, key: unknown, implementation?: unknown, options: unknown = {}): Mocked {
    return this.#accessor("getter", object, key, implementation, options);
  }

  setter(object: unknown, key: unknown, implementation?: unknown, options: unknown = {}): Mocked {
    return this.#accessor("setter", object, key, implementation, options);
  }

  property(object: unknown, key: unknown, ...replacement: unknown[]): object {
    validateObject(object, "object");
    validateKey(key, "propertyName");
    const context = new MockPropertyContext(object, key, replacement);
    this.#mocks.push(context);
    return new Proxy(object, {
      get: (target, name, receiver) => (name === "mock" ? context : Reflect.get(target, name, receiver)),
    });
  }

  module(): never {
    throw absent.unavailable("mock.module");
  }

  reset(): void {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }

  /** The newest first, so that what was mocked twice gets its own function back. */
  restoreAll(): void {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  #accessor(kind: string, object: unknown, key: unknown, implementation: unknown, options: unknown): Mocked {
    if (isOptions(implementation)) return this.#accessor(kind, object, key, undefined, implementation);
    validateObject(options, "options");
    const { [kind]: isWanted = true } = options as Given;
    if (isWanted === false) throw invalidArgValue(`options.${kind}`, isWanted, "cannot be false");
    return this.method(object, key, implementation, { ...options, [kind]: isWanted });
  }

  #track(mocked: Mocked): Mocked {
    this.#mocks.push(mocked.mock);
    return mocked;
  }
}
