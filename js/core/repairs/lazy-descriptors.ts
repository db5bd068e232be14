// The engine has no data property whose value is made on first use, so defineLazy() uses an accessor. Mocking libraries
// look for a function in a property's descriptor, and sinon silently stubs nothing if it finds none.
import { apply, defineLazy, lazyGetters } from "../internal/primordials.ts";

/** The first release showed their getters. Pinned by tests/cases/abuse/patched-and-deleted-globals.cjs. */
const KNOWN_AS_ACCESSORS: PropertyKey[] = ["console", "process", "AbortController"];

/** The value is as lazy as the property, since a bundle's helpers ask for every export's descriptor. */
export function describeLazy(object: unknown, key: PropertyKey, accessor: PropertyDescriptor): PropertyDescriptor {
  if (object === globalThis && KNOWN_AS_ACCESSORS.includes(key)) return accessor;
  const { get, enumerable, configurable } = accessor;
  const descriptor = { value: undefined, writable: true, enumerable, configurable };
  defineLazy(descriptor, "value", () => apply(get as () => unknown, lazyGetters, []), true);
  return descriptor;
}
