// Node's code reaches the standard library through a table of "primordials". This is that table for the packages that
// were extracted from Node, filled on demand. tools/patches/ says how it gets to them.
import { originals } from "../../core/internal/originals.ts";
import { apply, getPrototypeOf, uncurry } from "../../core/internal/primordials.ts";

type Method = (...args: unknown[]) => unknown;
type Builtin = Record<PropertyKey, unknown> & { prototype: Record<PropertyKey, unknown> };

/** The inspector takes a class with one of these names for the language's own. */
// biome-ignore format: a table
const standardGlobals = {
  AggregateError, Array, ArrayBuffer, BigInt, BigInt64Array, BigUint64Array, Boolean, DataView, Date, Error, EvalError,
  Float32Array, Float64Array, Function, Int16Array, Int32Array, Int8Array, JSON, Map, Math, Number, Object, Promise,
  Proxy, RangeError, ReferenceError, Reflect, RegExp, Set, String, Symbol, SyntaxError, TypeError, URIError,
  Uint16Array, Uint32Array, Uint8Array, Uint8ClampedArray, WeakMap, WeakRef, WeakSet,
  Float16Array, Iterator, TypedArray: getPrototypeOf(Uint8Array),
};

/** Called with `new`. Filling the set here, and not in the engine's constructor, keeps clear of patched methods. */
function SafeSet(items?: Iterable<unknown>): Set<unknown> {
  return new Set(items);
}

/** Called with `new`, and then iterated. */
function SafeStringIterator(text: string): string[] {
  return [...text];
}

const irregularPrimordials: Record<string, unknown> = {
  ...standardGlobals,
  ArrayPrototypePushApply: (list: unknown[], items: unknown[]) => apply(Array.prototype.push, list, items),
  ArrayPrototypeUnshiftApply: (list: unknown[], items: unknown[]) => apply(Array.prototype.unshift, list, items),
  SafeMap: Map,
  SafeSet,
  SafeStringIterator,
  globalThis: standardGlobals,
  internalBinding: () => ({ hasIntl: false }),
  uncurryThis: uncurry,
};

const OWNER_AND_MEMBER = /^(Array|Date|Function|JSON|Map|Math|Number|Object|Reflect|Set|String|Symbol)(.+)$/;

function keyNamed(name: string): PropertyKey {
  const ofSymbol = name.startsWith("Symbol");
  const start = ofSymbol ? "Symbol".length : 0;
  const key = name[start].toLowerCase() + name.slice(start + 1);
  return ofSymbol ? Symbol[key as "iterator"] : key;
}

/** The built-in that a name such as MathMax, MapPrototype or SetPrototypeGetSize spells. Methods take `this` first. */
function primordial(name: string): unknown {
  if (name in irregularPrimordials) return irregularPrimordials[name];
  const [owner, member] = name.split("Prototype");
  if (member !== undefined && owner in standardGlobals) {
    const { prototype } = irregularPrimordials[owner] as Builtin;
    if (member === "") return prototype;
    const saved = originals[`${owner}Prototype`];
    const method = saved[keyNamed(member)]?.value ?? saved[keyNamed(member.slice(3))]?.get;
    return uncurry(method as Method);
  }
  const [, staticOwner, staticMember] = OWNER_AND_MEMBER.exec(name) as string[];
  return originals[staticOwner][keyNamed(staticMember)]?.value;
}

export const primordials = new Proxy({}, { get: (_target, name: string) => primordial(name) });
