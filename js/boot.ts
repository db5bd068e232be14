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
  for (const name of CAPTURED_GLOBALS.split(" ")) globals[name] = (globalThis as Exports)[name];

  function load(id: string): Exports {
    units[id] ??= run(id, globals, load, defer, binding, nodeModule);
    return units[id];
  }

  /** The first read reaches the proxy, which puts the real exports in its own place. */
  function defer(id: string): Exports {
    const handler = create(null);
    const namespace: Exports = create(new Proxy(handler, handler));
    handler.get = (_target: object, key: PropertyKey): unknown => setPrototypeOf(namespace, load(id))[key];
    return namespace;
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
