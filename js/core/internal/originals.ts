// The methods of the standard classes as they were at start-up, for intact.ts. Saving them is all that start-up pays.
import { create, ownKeys, SafeMap } from "./primordials.ts";

/** Their names, separated by spaces. Supplied by the build. */
declare const GUARDED_CLASSES: string;

export type Methods = Record<PropertyKey, unknown>;

/** By class or prototype. */
export const originals = new SafeMap<Methods, Methods>();

function save(holder: Methods): void {
  const methods: Methods = create(null);
  for (const key of ownKeys(holder)) {
    // These getters throw for the prototype itself.
    if (key !== "size" && key !== "caller" && key !== "arguments") methods[key] = holder[key];
  }
  originals.set(holder, methods);
}

for (const name of GUARDED_CLASSES.split(" ")) {
  const type = (globalThis as unknown as Record<string, Methods>)[name];
  save(type);
  save(type.prototype as Methods);
}
