// Reaches the standard methods whatever a script has done to them. tools/harden.mjs inserts the calls to this file.
// While nothing is patched, each function gives back its argument.
import { type Methods, originals } from "./originals.ts";
import { apply, create, getPrototypeOf, hasOwn, ownKeys } from "./primordials.ts";

type Method = (...args: unknown[]) => unknown;

interface Original {
  readonly holder: Methods;
  readonly method: unknown;
  readonly next: Original | undefined;
}

/** Every original of each name: both Map and Set have a `has`. */
const originalsByKey: Record<PropertyKey, Original | undefined> = create(null);
originals.forEach((methods, holder) => {
  const keys = ownKeys(methods);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    originalsByKey[key] = { holder, method: methods[key], next: originalsByKey[key] };
  }
});

function isPatched(key: PropertyKey): boolean {
  for (let original = originalsByKey[key]; original !== undefined; original = original.next) {
    if (original.holder[key] !== original.method) return true;
  }
  return false;
}

/** Undefined unless `value[key]` would have been found on a standard class or prototype. */
function inheritedOriginal(value: unknown, key: PropertyKey): Method | undefined {
  for (let link = Object(value); link !== null; link = getPrototypeOf(link)) {
    const method = originals.get(link)?.[key];
    if (method !== undefined || hasOwn(link, key)) return method as Method | undefined;
  }
  return undefined;
}

/** Something on which calling the method `key` does what it would have done on `value`. */
export function receiver<Value>(value: Value, key: PropertyKey): Value {
  const method = isPatched(key) ? inheritedOriginal(value, key) : undefined;
  return method === undefined ? value : ({ [key]: (...args: unknown[]) => apply(method, value, args) } as Value);
}

const { iterator } = Symbol;

export function iterable<Value>(value: Value): Value {
  return receiver(value, iterator);
}

/** Something to read a class's or a prototype's original methods from. */
export function holder<Holder extends object>(value: Holder): Holder {
  return (originals.get(value as Methods) ?? value) as Holder;
}

/** Does what the collection's constructor would have done with `items`. */
export function filled(collection: Map<unknown, unknown> | Set<unknown>, items: Iterable<unknown> | undefined): object {
  for (const item of iterable(items ?? [])) {
    if (collection instanceof Set) receiver(collection, "add").add(item);
    else receiver(collection, "set").set((item as unknown[])[0], (item as unknown[])[1]);
  }
  return collection;
}
