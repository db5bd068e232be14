// Between callbacks and promises.
import { codedError } from "../../core/internal/errors.ts";
import { apply, defineProperty, getPrototypeOf, promiseThen, setPrototypeOf } from "../../core/internal/primordials.ts";
import { type Callback, validateFunction } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as warnings from "../../core/process/warnings.ts";

const ALREADY_A_PROMISE = "Calling promisify on a function that returns a Promise is likely a mistake.";
const custom = Symbol.for("nodejs.util.promisify.custom");
/** On a built-in whose callback gets several results: their names, in the object that its promise gives. */
export const RESULT_NAMES = Symbol("customPromisifyArgs");

/** Promisifying the result again gives the same function. */
function markPromisified(result: Callback): Callback {
  defineProperty(result, custom, { value: result, configurable: true });
  return result;
}

export function promisify(original: Callback): Callback {
  validateFunction(original, "original");
  const replacement: unknown = Reflect.get(original, custom);
  if (replacement) {
    validateFunction(replacement, "util.promisify.custom");
    return markPromisified(replacement);
  }

  const names: string[] | undefined = Reflect.get(original, RESULT_NAMES);
  function resultFrom(values: unknown[]): unknown {
    if (names === undefined || values.length < 2) return values[0];
    return Object.fromEntries(names.map((name, index) => [name, values[index]]));
  }

  function promisified(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      args[args.length] = (error: unknown, ...values: unknown[]) =>
        error ? reject(error) : resolve(resultFrom(values));
      const result: unknown = apply(original, this, args);
      if (result instanceof Promise) warnings.issueWarning(ALREADY_A_PROMISE, "DeprecationWarning", "DEP0174");
    });
  }
  setPrototypeOf(promisified, getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

/** A callback could not tell a falsy reason from success. */
function asTruthy(reason: unknown): unknown {
  if (reason) return reason;
  return Object.assign(codedError(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value"), {
    reason,
  });
}

export function callbackify(original: Callback): Callback {
  validateFunction(original, "original");

  function callbackified(this: unknown, ...args: unknown[]): void {
    const last = args.pop();
    validateFunction(last, "last argument");
    const callback = last.bind(this);
    // On a tick, an exception from the callback is an uncaught exception and not a rejection.
    promiseThen(
      Promise.resolve(apply(original, this, args)),
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, asTruthy(reason)),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === "number") properties.length.value++;
  if (typeof properties.name?.value === "string") properties.name.value += "Callbackified";
  return Object.defineProperties(callbackified, properties);
}
