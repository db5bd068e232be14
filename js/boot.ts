// The first code to run in a context: captures the standard globals and returns the loader of all other units.
// It cannot import anything.

/** The names of the globals to capture, separated by spaces. Supplied by the build. */
declare const CAPTURED_GLOBALS: string;

type Exports = Record<PropertyKey, unknown>;
/** Compiles a unit and calls it with the remaining arguments. */
type RunUnit = (
  id: string,
  globals: Exports,
  load: (id: string) => Exports,
  defer: (id: string) => Exports,
  binding: (name: string) => unknown,
  require: (name: string) => unknown,
) => Exports;

export function boot(run: RunUnit, makeBinding: (name: string) => unknown): (id: string) => Exports {
  const { create, setPrototypeOf } = Object;
  const globals: Exports = create(null);
  const units: Record<string, Exports> = create(null);
  const bindings: Exports = create(null);
  const deferred: Record<string, Exports> = create(null);
  // An iterator would have to be compiled first.
  const names = CAPTURED_GLOBALS.split(" ");
  for (let index = 0; index < names.length; index++) globals[names[index]] = (globalThis as Exports)[names[index]];

  function load(id: string): Exports {
    units[id] ??= run(id, globals, load, defer, binding, nodeModule);
    return units[id];
  }

  /** The first read from a deferred unit reaches this proxy, which puts the real exports in its own place. */
  const notLoaded = new Proxy(create(null), {
    get: (_target, key, namespace) => setPrototypeOf(namespace, load(namespace[" id"]))[key],
  });

  function defer(id: string): Exports {
    deferred[id] ??= { __proto__: notLoaded, " id": id };
    return deferred[id];
  }

  function binding(name: string): unknown {
    bindings[name] ??= makeBinding(name);
    return bindings[name];
  }

  function nodeModule(name: string): unknown {
    return load(`node/${name}`).default;
  }

  return load;
}
