// Reaches the standard methods after a script has patched one. Only the guards of originals.ts load this file.
//
// A guard in here would call back into here, so this file calls methods through apply() and iterates by index.
import { type Descriptors, holders, originals } from "./originals.ts";

type Method = (...args: unknown[]) => unknown;
type Methods = Record<PropertyKey, Method>;

const { apply, getPrototypeOf, ownKeys } = Reflect;
const { create, hasOwn, setPrototypeOf } = Object;

const originalsByHolder = new Map<object, Descriptors>();
const ids = ownKeys(holders) as string[];
for (let index = 0; index < ids.length; index++) {
  apply(Map.prototype.set, originalsByHolder, [holders[ids[index]], originals[ids[index]]]);
}

/** Undefined unless `value[key]` would have been found on a standard class or prototype. */
function inheritedOriginal(value: unknown, key: PropertyKey): Method | undefined {
  if (value === undefined || value === null) return undefined;
  for (let link: object | null = Object(value); link !== null; link = getPrototypeOf(link)) {
    const saved: Descriptors | undefined = apply(Map.prototype.get, originalsByHolder, [link]);
    if (saved !== undefined && hasOwn(saved, key)) return saved[key]?.value;
    if (hasOwn(link, key)) return undefined;
  }
  return undefined;
}

function methodOf(value: unknown, key: PropertyKey): Method | undefined {
  return inheritedOriginal(value, key) ?? (value as Methods)[key];
}

function invoke(value: unknown, key: PropertyKey, args: unknown[]): unknown {
  return apply(methodOf(value, key) as Method, value, args);
}

/** What the string methods look up on a regular expression: the originals, and a class that keeps to them. */
const intactRegExpPrototype = create(null, {
  ...(originals.RegExpPrototype as PropertyDescriptorMap),
  constructor: { value: { [Symbol.species]: intactRegExp } },
});

function intactRegExp(pattern: RegExp, flags?: string): RegExp {
  const copy: RegExp = setPrototypeOf(new RegExp(pattern, flags), intactRegExpPrototype);
  copy.lastIndex = pattern.lastIndex;
  return copy;
}

/** Runs `match` with a stand-in for `pattern`, if that is a plain regular expression. */
function matchWith(pattern: unknown, match: (pattern: unknown) => unknown): unknown {
  if (Object(pattern) !== pattern || getPrototypeOf(pattern as object) !== RegExp.prototype) return match(pattern);
  const copy = intactRegExp(pattern as RegExp);
  const result = match(copy);
  Reflect.set(pattern as RegExp, "lastIndex", copy.lastIndex);
  return result;
}

function searchString(method: Method, text: unknown, args: unknown[]): unknown {
  return matchWith(args[0], (pattern) => apply(method, text, [pattern, args[1]]));
}

function withIntactThen(promise: unknown): object {
  // biome-ignore lint/suspicious/noThenProperty: it stands in for a promise
  return { then: (...reactions: unknown[]) => invoke(promise, "then", reactions) };
}

function combinePromises(method: Method, type: unknown, args: unknown[]): unknown {
  function IntactPromise(executor: Method): unknown {
    return new (type as PromiseConstructor)(executor);
  }
  IntactPromise.resolve = (value: unknown) => withIntactThen(invoke(type, "resolve", [value]));
  return apply(method, IntactPromise, args);
}

function finallyOf(_method: Method, promise: unknown, args: unknown[]): unknown {
  const action = args[0];
  if (typeof action !== "function") return invoke(promise, "then", []);
  async function fulfilled(value: unknown): Promise<unknown> {
    await (action as Method)();
    return value;
  }
  async function rejected(reason: unknown): Promise<never> {
    throw await fulfilled(reason);
  }
  return invoke(promise, "then", [fulfilled, rejected]);
}

/** How to call the originals that would themselves look up other methods. */
const INDIRECT: Record<string, typeof searchString | undefined> = setPrototypeOf(
  {
    test: (method: Method, pattern: unknown, args: unknown[]) => matchWith(pattern, (it) => apply(method, it, args)),
    match: searchString,
    matchAll: searchString,
    replace: searchString,
    replaceAll: searchString,
    search: searchString,
    split: searchString,
    catch: (method: Method, promise: unknown, args: unknown[]) => apply(method, withIntactThen(promise), args),
    finally: finallyOf,
    all: combinePromises,
    allSettled: combinePromises,
    any: combinePromises,
    race: combinePromises,
  },
  null,
);

/** Something on which calling the method `key` does what it would have done on `value`. */
function receiver(value: unknown, key: string): unknown {
  const method = inheritedOriginal(value, key);
  if (method === undefined) return value;
  const call = INDIRECT[key] ?? apply;
  return { [key]: (...args: unknown[]) => call(method, value, args) };
}

const STEPS = ["next", "return", "throw"];

/** The iterator itself where that will do, since it may be handed to a script. */
function intactIterator(iterator: Methods, kind: symbol): object {
  const steps: Methods = create(null);
  let isPatched = false;
  for (let index = 0; index < STEPS.length; index++) {
    const step = methodOf(iterator, STEPS[index]);
    isPatched ||= step !== iterator[STEPS[index]];
    if (step) steps[STEPS[index]] = (...args) => apply(step, iterator, args);
  }
  steps[kind] = () => steps;
  return isPatched ? steps : iterator;
}

const ITERATION = [Symbol.iterator, Symbol.asyncIterator];

/** Something that iterates as `value` would have done. What is not iterable is given back. */
function iterable(value: unknown): unknown {
  if (value === undefined || value === null) return value;
  let starts: Methods | undefined;
  for (let index = 0; index < ITERATION.length; index++) {
    const kind = ITERATION[index];
    const start = methodOf(value, kind);
    if (typeof start !== "function") continue;
    starts ??= create(null) as Methods;
    starts[kind] = () => intactIterator(apply(start, value, []) as Methods, kind);
  }
  return starts ?? value;
}

/** A constructor that does what that of the collection `Type` would have done. Its items have been guarded. */
function filling(Type: new () => object, adder: "add" | "set"): unknown {
  return function Filled(items: Iterable<unknown[]> | undefined): object {
    const collection = new Type();
    if (items === undefined || items === null) return collection;
    const add = (item: unknown[]) => invoke(collection, adder, adder === "add" ? [item] : [item[0], item[1]]);
    apply(Array.from, undefined, [items, add]);
    return collection;
  };
}

/** What the guard called `name` gives in place of `value`. */
export function standIn(name: string, value: unknown): unknown {
  if (name === "iterable") return iterable(value);
  if (name === "mapClass") return filling(value as MapConstructor, "set");
  if (name === "setClass") return filling(value as SetConstructor, "add");
  return receiver(value, name);
}
