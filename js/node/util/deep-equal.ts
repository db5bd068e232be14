// Deep comparison, by the rules that Node documents for assert.deepEqual, deepStrictEqual and partialDeepStrictEqual.
import { apply, getPrototypeOf, hasOwn, isArray, ownKeys } from "../../core/internal/primordials.ts";
import { isEnumerable, isIndex, keysBesideIndices } from "../../core/values/keys.ts";
import { type SecretKey, secretOf } from "../../core/values/secret-keys.ts";
import * as types from "../../core/values/types.ts";
import defer * as likeness from "./likeness.ts";

/** "partial" is strict, but asks only that the second value's contents are found in the first, and ignores prototypes. */
export type Mode = "loose" | "strict" | "partial";

type Container = Record<PropertyKey, unknown>;
type Entry = [key: unknown, value: unknown];

/** Up to this many entries, trying each against every other costs less than sorting them by their looks. */
const FEW_ENTRIES = 16;
const objectToString = Object.prototype.toString;
const BOXES = [
  [types.isNumberObject, Number.prototype.valueOf],
  [types.isStringObject, String.prototype.valueOf],
  [types.isBooleanObject, Boolean.prototype.valueOf],
  [types.isBigIntObject, BigInt.prototype.valueOf],
  [types.isSymbolObject, Symbol.prototype.valueOf],
] as const;

/** What Node's comparison sees of these. It sees nothing of a Headers or a Response, say, nor of a Blob's bytes. */
const COMPARED_GETTERS = new Map([
  ["[object URL]", ["href"]],
  ["[object Blob]", ["size", "type"]],
  ["[object File]", ["size", "type", "name", "lastModified"]],
  ["[object Event]", ["type"]],
  ["[object CustomEvent]", ["type", "detail"]],
  ["[object AbortSignal]", ["aborted", "reason"]],
  ["[object TextDecoder]", ["encoding", "fatal", "ignoreBOM"]],
]);

function isObject(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

function isError(value: unknown): boolean {
  return types.isNativeError(value) || value instanceof Error;
}

function areSameKeys(actual: SecretKey | undefined, expected: SecretKey | undefined): boolean {
  const textOf = (key: SecretKey | undefined) => `${key?.bytes.toHex()} ${JSON.stringify(key?.rules)}`;
  return textOf(actual) === textOf(expected);
}

function bytesOf(value: ArrayBufferView | ArrayBufferLike): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

function areSameElements(left: ArrayLike<unknown>, right: ArrayLike<unknown>): boolean {
  const { length } = left;
  if (length !== right.length) return false;
  for (let index = 0; index < length; index++) {
    if (left[index] !== right[index]) return false;
  }
  return true;
}

function entriesOf(collection: Map<unknown, unknown> | Set<unknown>): Map<unknown, unknown> {
  if (types.isMap(collection)) return new Map(apply(Map.prototype.entries, collection, []) as Iterable<Entry>);
  const items = [...(apply(Set.prototype.values, collection, []) as Iterable<unknown>)];
  return new Map(items.map((item) => [item, true]));
}

class Comparison {
  readonly #mode: Mode;
  readonly #ignoresPrototypes: boolean;
  /** The objects being compared on the way down to here, to notice cycles. */
  readonly #actualPath = new Set<object>();
  readonly #expectedPath = new Set<object>();

  constructor(mode: Mode, ignoresPrototypes: boolean) {
    this.#mode = mode;
    this.#ignoresPrototypes = ignoresPrototypes || mode !== "strict";
  }

  equal(actual: unknown, expected: unknown): boolean {
    if (Object.is(actual, expected)) return true;
    if (!isObject(actual) || !isObject(expected)) {
      // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means
      return this.#mode === "loose" && !isObject(actual) && !isObject(expected) && actual == expected;
    }
    if (!this.#ignoresPrototypes && getPrototypeOf(actual) !== getPrototypeOf(expected)) return false;
    if (apply(objectToString, actual, []) !== apply(objectToString, expected, [])) return false;

    const actualRepeats = this.#actualPath.has(actual);
    const expectedRepeats = this.#expectedPath.has(expected);
    if (actualRepeats || expectedRepeats) return actualRepeats && expectedRepeats;
    this.#actualPath.add(actual);
    this.#expectedPath.add(expected);
    const result = this.#contents(actual, expected) && this.#properties(actual, expected);
    this.#actualPath.delete(actual);
    this.#expectedPath.delete(expected);
    return result;
  }

  /** What an object holds apart from its enumerable properties. */
  #contents(actual: Container, expected: Container): boolean {
    if (isArray(actual) || isArray(expected))
      return isArray(actual) && isArray(expected) && this.#items(actual, expected);
    if (getPrototypeOf(actual) === Object.prototype && getPrototypeOf(expected) === Object.prototype) return true;
    if (ArrayBuffer.isView(actual)) return ArrayBuffer.isView(expected) && this.#views(actual, expected);
    if (types.isAnyArrayBuffer(actual)) return types.isAnyArrayBuffer(expected) && this.#views(actual, expected);
    if (types.isMap(actual)) return types.isMap(expected) && this.#entries(entriesOf(actual), entriesOf(expected));
    if (types.isSet(actual)) return types.isSet(expected) && this.#entries(entriesOf(actual), entriesOf(expected));
    if (types.isDate(actual)) return types.isDate(expected) && Object.is(actual.getTime(), expected.getTime());
    if (types.isRegExp(actual)) {
      return types.isRegExp(expected) && ["source", "flags", "lastIndex"].every((key) => actual[key] === expected[key]);
    }
    if (isError(actual) || isError(expected))
      return isError(actual) && isError(expected) && this.#errors(actual, expected);
    const getters = COMPARED_GETTERS.get(apply(objectToString, actual, []));
    if (getters !== undefined) return getters.every((key) => this.equal(actual[key], expected[key]));
    if (secretOf(actual) || secretOf(expected)) return areSameKeys(secretOf(actual), secretOf(expected));
    for (const [isBox, unbox] of BOXES) {
      if (isBox(actual)) return isBox(expected) && Object.is(apply(unbox, actual, []), apply(unbox, expected, []));
    }
    // Nobody can look inside these, so each equals only itself.
    if (types.isWeakMap(actual) || types.isWeakSet(actual) || types.isPromise(actual)) return false;
    // Only a borrowed tag brings one of these here.
    return ![types.isDate, types.isRegExp, types.isMap, types.isSet, ArrayBuffer.isView].some((is) => is(expected));
  }

  #items(actual: unknown[], expected: unknown[]): boolean {
    // Going by keys skips holes, however many there are.
    const indicesOf = (list: unknown[]) => Object.keys(list).filter(isIndex).map(Number);
    if (this.#mode === "partial") {
      const valuesOf = (list: unknown[]) => indicesOf(list).map((index) => list[index]);
      return actual.length >= expected.length && this.#subsequence(valuesOf(actual), valuesOf(expected));
    }
    if (actual.length !== expected.length) return false;
    const matchesAt = (index: number) =>
      hasOwn(actual, index) === hasOwn(expected, index) && this.equal(actual[index], expected[index]);
    for (let index = 0; index < actual.length; index++) {
      if (!hasOwn(actual, index)) return [...indicesOf(actual), ...indicesOf(expected)].every(matchesAt);
      if (!matchesAt(index)) return false;
    }
    return true;
  }

  #subsequence(actual: ArrayLike<unknown>, expected: ArrayLike<unknown>): boolean {
    let found = 0;
    for (let index = 0; index < actual.length && found < expected.length; index++) {
      if (this.equal(actual[index], expected[found])) found++;
    }
    return found === expected.length;
  }

  #views(actual: ArrayBufferView | ArrayBufferLike, expected: ArrayBufferView | ArrayBufferLike): boolean {
    // Bytes tell -0 from 0, and find NaN equal to itself.
    const byElement = this.#mode !== "strict" && types.isTypedArray(actual) && types.isTypedArray(expected);
    const [left, right] = byElement ? [actual, expected] : [bytesOf(actual), bytesOf(expected)];
    if (this.#mode === "partial") return this.#subsequence(left, right);
    return areSameElements(left, right);
  }

  /** Order does not count. Each expected entry uses up an actual one: that of the same key if it fits, or any that does. */
  #entries(unused: Map<unknown, unknown>, expected: Map<unknown, unknown>): boolean {
    if (this.#mode === "partial" ? unused.size < expected.size : unused.size !== expected.size) return false;
    const unmatched = [...expected].filter(
      ([key, value]) => !(unused.has(key) && this.equal(unused.get(key), value) && unused.delete(key)),
    );
    const rest = unmatched.slice(this.#matchInOrder(unused, unmatched));
    const lookalikes = rest.length > FEW_ENTRIES ? new likeness.Lookalikes(unused) : undefined;
    return rest.every((wanted) => {
      const fits = (entry: Entry) => unused.has(entry[0]) && this.#entry(entry, wanted);
      const match = lookalikes?.take(wanted, fits) ?? unused.entries().find(fits);
      return match !== undefined && unused.delete(match[0]);
    });
  }

  /** Uses up entries for as long as both sides have them in one order, as most do. Returns how many. */
  #matchInOrder(unused: Map<unknown, unknown>, wanted: Entry[]): number {
    let count = 0;
    for (const entry of unused) {
      if (count === wanted.length || !this.#entry(entry, wanted[count])) break;
      unused.delete(entry[0]);
      count++;
    }
    return count;
  }

  #entry(actual: Entry, expected: Entry): boolean {
    return this.equal(actual[0], expected[0]) && this.equal(actual[1], expected[1]);
  }

  #errors(actual: Container, expected: Container): boolean {
    const isPartial = this.#mode === "partial";
    const isLeftOpen = (key: string) =>
      isPartial && (expected[key] === undefined || (key === "message" && !expected[key]));
    const keys = ["name", "message", "cause", "errors"].filter((key) => !isLeftOpen(key));
    if (!keys.every((key) => this.equal(actual[key], expected[key]))) return false;
    return hasOwn(actual, "cause") === hasOwn(expected, "cause") || (isPartial && hasOwn(actual, "cause"));
  }

  #keys(object: Container): PropertyKey[] {
    const keys = isArray(object) || types.isTypedArray(object) ? keysBesideIndices(object) : ownKeys(object);
    return keys.filter((key) => (this.#mode !== "loose" || typeof key === "string") && isEnumerable(object, key));
  }

  #properties(actual: Container, expected: Container): boolean {
    const keys = this.#keys(expected);
    if (this.#mode !== "partial" && this.#keys(actual).length !== keys.length) return false;
    return keys.every((key) => isEnumerable(actual, key) && this.equal(actual[key], expected[key]));
  }
}

export function isDeepEqual(actual: unknown, expected: unknown, mode: Mode, ignoresPrototypes = false): boolean {
  return new Comparison(mode, ignoresPrototypes).equal(actual, expected);
}
