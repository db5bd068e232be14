// The first code to run in a context: captures the standard globals and returns the loader of all other units.
// It cannot import anything.

/** The names of the globals to capture, separated by spaces. Supplied by the build. */
declare const CAPTURED_GLOBALS: string;

type Exports = Record<PropertyKey, unknown>;
type Unit = (
  globals: Exports,
  load: (id: string) => Exports,
  defer: (id: string) => Exports,
  require: (name: string) => unknown,
) => Exports;
/** Gives a binding's exports, or compiles a unit and gives what `start` does with it. */
type RunUnit = (id: string, start: (unit: Unit) => Exports) => Exports;

export function boot(run: RunUnit): (id: string) => Exports {
  const { create, setPrototypeOf } = Object;
  const globals: Exports = create(null);
  const units: Record<string, Exports> = create(null);
  const deferred: Record<string, Exports> = create(null);
  // An iterator would have to be compiled first.
  const names = CAPTURED_GLOBALS.split(" ");
  for (let index = 0; index < names.length; index++) globals[names[index]] = (globalThis as Exports)[names[index]];

  function load(id: string): Exports {
    units[id] ??= run(id, start);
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

  function start(unit: Unit): Exports {
    return unit(globals, load, defer, nodeModule);
  }

  function nodeModule(name: string): unknown {
    return load(`node/${name}`).default;
  }

  // What a unit's rewritten `await` and `catch` call: see tools/rewrite-awaits.mjs.
  globals.__tickloop = defer("core/modules/helpers");
  return load;
}
