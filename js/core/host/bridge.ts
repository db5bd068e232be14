// The script half of src/host: the small jobs that the engine's C API cannot do.
import defer * as report from "../errors/report.ts";
import { apply, defineProperty, hasOwn, type List, newList, uncurry } from "../internal/primordials.ts";

export { addExport, findExport, whenLoaded } from "./modules.ts";
export { apply };

// In the order of Shape in src/host/marshal.cpp.
const MEMBERS = 0;
const ITEMS = 1;
const BYTES = 2;
const SUBSTITUTE = 3;
const REFUSED = 4;

const { keys } = Object;
const { isView } = ArrayBuffer;
const tagOf = uncurry(Object.prototype.toString);
const slice = uncurry(String.prototype.slice);

const ERROR_TYPES: Record<string, ErrorConstructor> = { RangeError, ReferenceError, SyntaxError, TypeError };

function membersOf(object: Record<string, unknown>): List<unknown> {
  const names = keys(object);
  const keysAndValues = newList<unknown>();
  for (let index = 0; index < names.length; index++) {
    keysAndValues[2 * index] = names[index];
    keysAndValues[2 * index + 1] = object[names[index]];
  }
  return keysAndValues;
}

/** How to copy something that is neither a JSON primitive, an array nor a function. What would lose data is refused. */
export function takeApart(value: unknown): [shape: number, content: unknown] {
  if (typeof value !== "object") return [REFUSED, `a ${typeof value}`];
  const type = slice(tagOf(value), "[object ".length, -1);
  if (type === "ArrayBuffer") return [BYTES, new Uint8Array(value as ArrayBuffer)];
  if (isView(value)) {
    const holdsBytes = type === "Uint8Array" || type === "Uint8ClampedArray" || type === "DataView";
    return holdsBytes ? [BYTES, new Uint8Array(value.buffer, value.byteOffset, value.byteLength)] : [ITEMS, value];
  }
  const object = value as Record<string, unknown>;
  const json = typeof object.toJSON === "function" ? object.toJSON() : object;
  if (json !== object) return [SUBSTITUTE, json];
  if (type === "Array") return [ITEMS, object];
  if (type === "Object" || type === "Module") return [MEMBERS, membersOf(object)];
  return [REFUSED, `an instance of ${type}`];
}

function defineData(target: object, key: string, value: unknown): void {
  const descriptor = { __proto__: null, value, writable: true, enumerable: true, configurable: true };
  defineProperty(target, key, descriptor as PropertyDescriptor);
}

/** Defines each member, since assigning one called `__proto__` would change the prototype. */
export function makeObject(keysAndValues: unknown[]): object {
  const object = {};
  for (let index = 0; index < keysAndValues.length; index += 2) {
    defineData(object, keysAndValues[index] as string, keysAndValues[index + 1]);
  }
  return object;
}

export function makeError(name: string, message: string, code: string, stack: string): Error {
  const error = new (hasOwn(ERROR_TYPES, name) ? ERROR_TYPES[name] : Error)(message);
  if (name !== "" && name !== error.name) defineData(error, "name", name);
  if (code !== "") defineData(error, "code", code);
  if (stack !== "") error.stack = stack;
  return error;
}

export function raise(error: unknown): never {
  throw error;
}

export function describe(thrown: unknown): object {
  return report.describeUncaught(thrown);
}

export function nameFunction(native: object, name: string): object {
  defineProperty(native, "name", { __proto__: null, value: name, configurable: true } as PropertyDescriptor);
  return native;
}

export function assign(target: Record<string, unknown>, name: string, value: unknown): void {
  target[name] = value;
}

export function hasProperty(target: object, name: string): boolean {
  return name in target;
}

export { keys };

/** Each closure of the host's passes itself to the one native function that calls them all. */
export function makeClosure(callClosure: () => unknown, length: number): object {
  const closure = (...args: unknown[]): unknown => apply(callClosure, closure, args);
  defineProperty(closure, "length", { __proto__: null, value: length } as PropertyDescriptor);
  return nameFunction(closure, "");
}

export function makeDeferred(): Partial<PromiseWithResolvers<unknown>> {
  const deferred: Partial<PromiseWithResolvers<unknown>> = {};
  deferred.promise = new Promise((resolve, reject) => {
    deferred.resolve = resolve;
    deferred.reject = reject;
  });
  return deferred;
}

export async function watch(
  value: unknown,
  id: number,
  settle: (id: number, fulfilled: boolean, result: unknown) => void,
): Promise<void> {
  let result: unknown;
  try {
    result = await value;
  } catch (reason) {
    settle(id, false, reason);
    return;
  }
  settle(id, true, result);
}
