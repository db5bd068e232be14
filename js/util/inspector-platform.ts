// What Node's inspector asks of the runtime beneath it. tools/adapt-inspector.mjs says how it gets here.
import defer * as stacks from "../errors/stack.ts";
import { apply, getOwnPropertyDescriptor, getPrototypeOf, isArray, uncurry } from "../internal/primordials.ts";
import { validateObject, validateString } from "../internal/validate.ts";
import defer * as urls from "../node/url.ts";
import { promiseResult, promiseStatus, proxyTarget } from "./engine.ts";
import { isEnumerable, keysBesideIndices } from "./keys.ts";
import * as types from "./types.ts";

type Method = (...args: unknown[]) => unknown;
type Builtin = Record<PropertyKey, unknown> & { prototype: Record<PropertyKey, unknown> };

const customInspectSymbol = Symbol.for("nodejs.util.inspect.custom");

/** The inspector takes a class with one of these names for the language's own. */
// biome-ignore format: a table
const standardGlobals = {
  AggregateError, Array, ArrayBuffer, BigInt, BigInt64Array, BigUint64Array, Boolean, DataView, Date, Error, EvalError,
  Float32Array, Float64Array, Function, Int16Array, Int32Array, Int8Array, JSON, Map, Math, Number, Object, Promise,
  Proxy, RangeError, ReferenceError, Reflect, RegExp, Set, String, Symbol, SyntaxError, TypeError, URIError,
  Uint16Array, Uint32Array, Uint8Array, Uint8ClampedArray, WeakMap, WeakRef, WeakSet,
  Float16Array: globalThis.Float16Array, Iterator: globalThis.Iterator, TypedArray: getPrototypeOf(Uint8Array),
};

const irregularPrimordials: Record<string, unknown> = {
  ...standardGlobals,
  ArrayPrototypePushApply: (list: unknown[], items: unknown[]) => apply(Array.prototype.push, list, items),
  SafeMap: Map,
  SafeSet: Set,
  SafeStringIterator: String,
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
    const method = prototype[keyNamed(member)] ?? getOwnPropertyDescriptor(prototype, keyNamed(member.slice(3)))?.get;
    return uncurry(method as Method);
  }
  const [, staticOwner, staticMember] = OWNER_AND_MEMBER.exec(name) as string[];
  return (irregularPrimordials[staticOwner] as Builtin)[keyNamed(staticMember)];
}

/** Stands for something that the engine does not reveal. */
function unknown(what: string): object {
  const show = (_depth: number, options: { stylize: Method }) => options.stylize(`<${what} unknown>`, "special");
  return { [customInspectSymbol]: show };
}

function isRevoked(proxy: object): boolean {
  try {
    isArray(proxy);
    return false;
  } catch {
    return true;
  }
}

const ALL_PROPERTIES = 0;
const PENDING = 0;

const engine = {
  constants: { ALL_PROPERTIES, ONLY_ENUMERABLE: 2, kPending: PENDING, kRejected: 2 },
  getOwnNonIndexProperties(list: object, filter: number): PropertyKey[] {
    return keysBesideIndices(list).filter((key) => filter === ALL_PROPERTIES || isEnumerable(list, key));
  },
  getPromiseDetails(promise: Promise<unknown>): unknown[] {
    const status = promiseStatus(promise);
    return status === PENDING ? [status] : [status, promiseResult(promise)];
  },
  getProxyDetails(value: object, withHandler: boolean): unknown {
    if (!types.isProxy(value)) return undefined;
    const target = isRevoked(value) ? null : proxyTarget(value);
    return withHandler ? [target, unknown("handler")] : target;
  },
  previewEntries(collection: object, withShape: boolean): unknown[] {
    if (withShape) return [[unknown("items")], false];
    return types.isWeakSet(collection) ? [unknown("items")] : [unknown("keys"), unknown("values")];
  },
  /** Asked only about an object whose prototypes name no constructor. */
  getConstructorName: (value: object) =>
    isArray(value) ? "Array" : typeof value === "function" ? "Function" : "Object",
};

const utilities = {
  customInspectSymbol,
  /** Asked just before an error is printed. */
  isError(value: unknown): boolean {
    if (!types.isNativeError(value) && !(value instanceof Error)) return false;
    stacks.normalizeStack(value);
    return true;
  },
  join: (parts: string[], separator: string) => parts.join(separator),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it matches colour codes
  removeColors: (text: string) => text.replace(/\u001b\[\d\d?m/g, ""),
};

export const platform = {
  primordials: new Proxy({}, { get: (_target, name: string) => primordial(name) }),
  engine,
  types,
  utilities,
  errors: {
    isStackOverflowError: (error: unknown) => error instanceof RangeError && error.message.includes("call stack size"),
  },
  validators: {
    kValidateObjectAllowArray: true,
    validateObject(value: unknown, name: string, allowArray?: boolean): void {
      if (!(allowArray && isArray(value))) validateObject(value, name);
    },
    validateString,
  },
  url: {
    get URL() {
      return urls.default.URL;
    },
    pathToFileURL: (path: string) => urls.default.pathToFileURL(path),
  },
};
