// Built-in functions as they were at start-up, for code that must keep working after a script patches prototypes.
// Every runtime pays for this file before its first line of script, so it holds only what is used.
import { originals } from "./originals.ts";

export const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
export const { create, freeze, hasOwn, setPrototypeOf } = Object;
export const { isArray } = Array;
export const { isError } = Error;
export const { isFinite: isFiniteNumber, isInteger } = Number;
export const { floor, max, min, trunc } = Math;
export const { stringify } = JSON;

/** Turns a method into a function that takes its receiver first. */
export function uncurry<This, Args extends unknown[], Result>(
  method: (this: This, ...args: Args) => Result,
): (receiver: This, ...args: Args) => Result {
  return (receiver, ...args) => apply(method, receiver, args);
}

/** js/core/async/promises.ts replaces `then` once there is an async context to carry. */
export const promiseThen = ((promise, ...handlers) =>
  apply(originals.PromisePrototype.then?.value, promise, handlers)) as <Value, Result = void>(
  promise: Promise<Value>,
  onFulfilled?: (value: Value) => Result | PromiseLike<Result>,
  onRejected?: (reason: unknown) => Result | PromiseLike<Result>,
) => Promise<Result>;
export const arraySort = uncurry(Array.prototype.sort) as <Item>(
  items: Item[],
  by?: (a: Item, b: Item) => number,
) => Item[];
export const regExpExec = uncurry(RegExp.prototype.exec);
export const stringIndexOf = uncurry(String.prototype.indexOf);
export const stringLastIndexOf = uncurry(String.prototype.lastIndexOf);
export const stringSlice = uncurry(String.prototype.slice);
export const registerForCleanup = uncurry(FinalizationRegistry.prototype.register);
export const weakRefDeref = uncurry(WeakRef.prototype.deref) as <T extends WeakKey>(ref: WeakRef<T>) => T | undefined;

/** An array with no prototype: only indexing and `length`, which no script can intercept. */
export interface List<Item> {
  [index: number]: Item;
  length: number;
}

export function newList<Item>(): List<Item> {
  return setPrototypeOf([], null);
}

export const sortList = uncurry(Array.prototype.sort) as unknown as <Item>(
  list: List<Item>,
  compare: (left: Item, right: Item) => number,
) => List<Item>;

export const SafeMap = Map;
export type SafeMap<Key, Value> = Map<Key, Value>;
export const SafeSet = Set;
export type SafeSet<Item> = Set<Item>;
export const SafeWeakMap = WeakMap;
export type SafeWeakMap<Key extends WeakKey, Value> = WeakMap<Key, Value>;

/** Making an object with no prototype costs as much as defining a property, so this one is used again and again. */
const hidden = { __proto__: null, value: undefined, writable: true, configurable: true } as PropertyDescriptor;

/** Defines a writable, configurable property that does not show in enumeration, as built-in methods are. */
export function defineHidden(target: object, key: PropertyKey, value: unknown): void {
  hidden.value = value;
  defineProperty(target, key, hidden);
  hidden.value = undefined;
}

/** The getters of lazy properties. Called on this set, one gives its value and leaves the property as it is. */
export const lazyGetters = new WeakSet<object>();
const markAsLazy = lazyGetters.add.bind(lazyGetters);

/** A setter that puts a plain property in the place of its accessor. */
function setterThatReplaces(target: object, key: PropertyKey, enumerable: boolean): (value: unknown) => void {
  return function set(value) {
    const descriptor = { __proto__: null, value, enumerable, writable: true, configurable: true };
    defineProperty(target, key, descriptor as PropertyDescriptor);
  };
}

/** Defines a property whose value is made on first use. It can be assigned and deleted like any other. */
export function defineLazy(target: object, key: PropertyKey, make: () => unknown, enumerable = false): void {
  let made: unknown;
  const set = setterThatReplaces(target, key, enumerable);
  function get(this: unknown): unknown {
    made ??= make();
    if (this !== lazyGetters) set(made);
    return made;
  }
  markAsLazy(get);
  defineProperty(target, key, { __proto__: null, get, set, enumerable, configurable: true } as PropertyDescriptor);
}

/** The same for what is a getter in Node, and so stays one here for tests to mock, until it is assigned. */
export function defineLazyGetter(target: object, key: PropertyKey, make: () => unknown): void {
  let made: unknown;
  const get = () => (made ??= make());
  const set = setterThatReplaces(target, key, true);
  defineProperty(target, key, {
    __proto__: null,
    get,
    set,
    enumerable: true,
    configurable: true,
  } as PropertyDescriptor);
}
