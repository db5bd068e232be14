// Which standard methods each guard of a unit must watch. js/core/internal/originals.ts makes the guards.
import { HOLDERS, needsReceiver } from "./standard-library.mjs";

/** @typedef {[holder: string, key: string]} Method The key is a name, or `@name` for a well-known symbol. */

/** @type {Method} */
const EXEC = ["RegExpPrototype", "exec"];
/** @type {Method} */
const THEN = ["PromisePrototype", "then"];
/** @type {Method[]} */
const COMBINING = [THEN, ["Promise", "resolve"]];
/** @type {(symbol: string) => Method[]} */
const matching = (symbol) => [EXEC, ["RegExpPrototype", `@${symbol}`]];

/** The standard methods that a standard method looks up and calls. @type {Map<string, Method[]>} */
const CALLED_BY = new Map([
  ["test", [EXEC]],
  ["match", matching("match")],
  ["matchAll", matching("matchAll")],
  ["replace", matching("replace")],
  ["replaceAll", matching("replace")],
  ["search", matching("search")],
  ["split", matching("split")],
  ["catch", [THEN]],
  ["finally", [THEN]],
  ["all", COMBINING],
  ["allSettled", COMBINING],
  ["any", COMBINING],
  ["race", COMBINING],
]);

/** @type {(key: string, kinds: string[]) => Method[]} */
const onPrototypes = (key, kinds) => kinds.map((kind) => [`${kind}Prototype`, key]);
const GENERATORS = ["Generator", "AsyncGenerator"];
const ITERATING = [
  ...onPrototypes("@iterator", ["Array", "Map", "Set", "String", "TypedArray", "Iterator"]),
  ...onPrototypes("@asyncIterator", ["AsyncIterator"]),
  ...onPrototypes("next", ["ArrayIterator", "MapIterator", "SetIterator", "StringIterator"]),
  ...onPrototypes("next", GENERATORS),
  ...onPrototypes("return", GENERATORS),
];

/** What one unit has asked for. Each method gives an expression. */
export class Guards {
  /** @type {Map<string, Method[]>} */
  #watched = new Map();
  #readsOriginals = false;

  /** The descriptor that a method had at start-up. @param {string} holder @param {string} name */
  descriptor(holder, name) {
    this.#readsOriginals = true;
    return `$originals.${holder}.${name}`;
  }

  /** @param {string} name @param {Method[]} methods */
  #guard(name, methods) {
    this.#watched.set(name, methods);
    return `$guard.${name}`;
  }

  /** Guards the receiver of a call. Undefined if no standard method has that name. @param {string} name */
  receiver(name) {
    const holders = HOLDERS.filter((holder) => needsReceiver(holder) && holder.methods.has(name));
    if (holders.length === 0) return undefined;
    const methods = holders.map(({ id }) => /** @type {Method} */ ([id, name]));
    return this.#guard(name, [...methods, ...(CALLED_BY.get(name) ?? [])]);
  }

  /** Guards a value that is about to be iterated. */
  iterable() {
    return this.#guard("iterable", ITERATING);
  }

  /** Guards the class of a collection, whose constructor looks up `set` or `add`. @param {string} type */
  collection(type) {
    if (type.endsWith("Map")) return this.#guard("mapClass", onPrototypes("set", ["Map", "WeakMap"]));
    return this.#guard("setClass", onPrototypes("add", ["Set", "WeakSet"]));
  }

  /** The declarations that must precede the unit's code. */
  toString() {
    const lists = Array.from(this.#watched, ([name, methods]) => `${name}: "${methods.flat().join(" ")}"`);
    const runtime = 'loadUnit("core/internal/originals")';
    const declarations = [
      this.#readsOriginals ? `var $originals = ${runtime}.originals;` : "",
      lists.length > 0 ? `var $guard = ${runtime}.makeGuards({__proto__: null, ${lists}});` : "",
    ];
    return declarations.join("");
  }
}
