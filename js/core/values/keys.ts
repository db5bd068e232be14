// Listing an object's properties, for the inspector and for deep comparison.
import { apply, ownKeys } from "../internal/primordials.ts";
import { isTypedArray } from "./types.ts";

const enumerableTest = Object.prototype.propertyIsEnumerable;
const LAST_ARRAY_INDEX = 2 ** 32 - 2;
/** The engine can list names only together with every index, as a string each. Past this, names are not looked for. */
const LONGEST_LISTED_TYPED_ARRAY = 2 ** 16;

export function isEnumerable(object: object, key: PropertyKey): boolean {
  return apply(enumerableTest, object, [key]);
}

export function isIndex(key: string | symbol): boolean {
  if (typeof key !== "string") return false;
  const number = Number(key) >>> 0;
  return `${number}` === key && number <= LAST_ARRAY_INDEX;
}

/** The own keys of an array or typed array, apart from its indices. */
export function keysBesideIndices(list: object): (string | symbol)[] {
  if (isTypedArray(list) && list.length > LONGEST_LISTED_TYPED_ARRAY) return Object.getOwnPropertySymbols(list);
  const keys = ownKeys(list);
  let firstName = keys.length;
  while (firstName > 0 && !isIndex(keys[firstName - 1])) firstName--;
  return keys.slice(firstName);
}
