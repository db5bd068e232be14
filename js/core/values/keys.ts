// Listing an object's properties, for the inspector and for deep comparison.
import { haveSameShape } from "native:inspect";
import { apply, construct, getPrototypeOf, ownKeys, setPrototypeOf } from "../internal/primordials.ts";
import { isTypedArray, type TypedArray } from "./types.ts";

const enumerableTest = Object.prototype.propertyIsEnumerable;
const LAST_ARRAY_INDEX = 2 ** 32 - 2;
// The engine can list names only together with every index, as a string each. So a long list gives way to a short one
// of the same shape, which it has unless it was given names of its own.
const LONGEST_SHORT_LIST = 32;
/** Past this, a typed array's names are not looked for. */
const LONGEST_LISTED_TYPED_ARRAY = 2 ** 16;
/** One for each way in which the engine stores an array's items. Literals share theirs until they change. */
const BARE_ARRAYS: object[] = [...JSON.parse('[[], [0], [0.5], [""]]'), [0], [0.5], [""], new Array(LAST_ARRAY_INDEX)];
// biome-ignore format: a table
const TYPED_ARRAYS = [
  Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, Int8Array, Int16Array, Int32Array, Float16Array, Float32Array,
  Float64Array, BigInt64Array, BigUint64Array,
];

export function isEnumerable(object: object, key: PropertyKey): boolean {
  return apply(enumerableTest, object, [key]);
}

export function isIndex(key: string | symbol): boolean {
  if (typeof key !== "string") return false;
  const number = Number(key) >>> 0;
  return `${number}` === key && number <= LAST_ARRAY_INDEX;
}

/** Empty ones of the same kind and prototype, which they get in each way there is. No subclass's constructor runs. */
function emptyLike(list: TypedArray): object[] {
  const Kind = TYPED_ARRAYS.find(({ name }) => name === list[Symbol.toStringTag]) ?? Uint8Array;
  function Subclass(): void {}
  Subclass.prototype = getPrototypeOf(list);
  return [construct(Kind, [], Subclass), setPrototypeOf(construct(Kind, []), Subclass.prototype)];
}

/** A list with the same names, and if possible with fewer indices. */
function standInFor(list: ArrayLike<unknown>): object {
  if (list.length <= LONGEST_SHORT_LIST) return list;
  const samples = isTypedArray(list) ? emptyLike(list) : BARE_ARRAYS;
  return samples.find((sample) => haveSameShape(sample, list)) ?? list;
}

/** The own keys of an array or typed array, apart from its indices. */
export function keysBesideIndices(list: object): (string | symbol)[] {
  if (isTypedArray(list) && list.length > LONGEST_LISTED_TYPED_ARRAY) return Object.getOwnPropertySymbols(list);
  const keys = ownKeys(standInFor(list as ArrayLike<unknown>));
  let firstName = keys.length;
  while (firstName > 0 && !isIndex(keys[firstName - 1])) firstName--;
  return keys.slice(firstName);
}
