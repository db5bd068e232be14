// The methods of the standard classes as they were at start-up. tools/harden.mjs makes every other unit call these.
//
// Where the build cannot tell what a receiver is, it passes it through a *guard*. That gives back its argument while
// the methods that it watches are the originals, and otherwise turns to intact.ts. A guard starts as a closure, which
// costs start-up nothing to compile. One that is called often is replaced with code that the engine can fold away.
import defer * as hot from "./hot-guards.ts";
import defer * as intact from "./intact.ts";

/** Supplied by tools/standard-library.mjs. */
declare const STANDARD_HOLDERS: Record<string, Record<PropertyKey, unknown>>;

/** What boot.ts has captured, and gives to each unit as it loads. */
declare const $globals: Record<PropertyKey, unknown>;

export type Descriptors = Record<PropertyKey, PropertyDescriptor | undefined>;

/** The classes, prototypes and namespaces, by ids such as `Math` and `ArrayPrototype`. */
export const holders = STANDARD_HOLDERS;

/** The properties of each. One call of the engine's costs less than a loop that would take only their values. */
export const originals: Record<string, Descriptors> = Object.create(null);
for (const id in holders) originals[id] = Object.getOwnPropertyDescriptors(holders[id]);

const { apply, defineProperty } = Reflect;
const { split } = String.prototype;

/** Replaces a standard method or global with one of the runtime's, which the built-ins then take for the original. */
export function replaceStandard(holder: object, key: PropertyKey, value: unknown): void {
  const descriptor = { __proto__: null, value, writable: true, configurable: true } as PropertyDescriptor;
  defineProperty(holder, key, descriptor);
  if (holder === globalThis) {
    $globals[key] = value;
    return;
  }
  for (const id in holders) {
    if (holders[id] !== holder) continue;
    originals[id][key] = descriptor;
    return;
  }
}

export type Guard = (value: unknown) => unknown;

const CALLS_UNTIL_HOT = 200;

/** By the text of a list, in which the id of each holder is followed by a name, or by `@` and that of a symbol. */
const watchLists: Record<string, PropertyKey[] | undefined> = Object.create(null);

function readWatchList(text: string): PropertyKey[] {
  const list: PropertyKey[] = apply(split, text, [" "]);
  for (let index = 1; index < list.length; index += 2) {
    const symbolName: string | undefined = apply(split, list[index], ["@"])[1];
    if (symbolName) list[index] = Symbol[symbolName as "iterator"];
  }
  watchLists[text] = list;
  return list;
}

function coldGuard(guards: Record<string, unknown>, name: string, text: string): Guard {
  let calls = 0;
  return (value) => {
    const list = watchLists[text] ?? readWatchList(text);
    if (++calls > CALLS_UNTIL_HOT) guards[name] = hot.hotGuard(name, list);
    for (let index = 0; index < list.length; index += 2) {
      const id = list[index] as string;
      const key = list[index + 1];
      if (holders[id][key] !== originals[id][key]?.value) return intact.standIn(name, value);
    }
    return value;
  };
}

/** Turns each watch list of a unit's into its guard. */
export function makeGuards(guards: Record<string, unknown>): object {
  for (const name in guards) guards[name] = coldGuard(guards, name, guards[name] as string);
  return guards;
}
