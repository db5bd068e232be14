// Sorts the entries of a Map or a Set by a sketch of each, so that deep comparison need not try every pair. Equal
// entries nearly always have the same sketch. It only says where to look first, and decides nothing.
import { isArray } from "../../core/internal/primordials.ts";
import { isDate, isTypedArray } from "../../core/values/types.ts";

type Entry = [key: unknown, value: unknown];

const MOST_ITEMS = 32;
const LONGEST_SKETCH = 400;

function sketchOfPrimitive(value: unknown): string {
  return Object(value) === value ? "" : String(value).slice(0, LONGEST_SKETCH);
}

function sketchOf(value: unknown, sketchOfPart: (part: unknown) => string): string {
  if (typeof value !== "object" || value === null) return sketchOfPrimitive(value);
  if (isDate(value)) return `${value.getTime()}`;
  const isList = isArray(value) || isTypedArray(value);
  const keys = isList ? Array(Math.min(value.length, MOST_ITEMS)).keys() : Object.keys(value).sort();
  // A getter is left for the comparison to call.
  const parts = Array.from(keys, (key: string | number) => Object.getOwnPropertyDescriptor(value, key)?.value);
  return parts.map(sketchOfPart).join();
}

export class Lookalikes {
  /** The earliest entry of a group is its last, whence it is cheap to take. */
  readonly #groups: Map<string, Entry[]>;
  /** Many entries may share one large part. */
  readonly #parts = new Map<unknown, string>();

  constructor(entries: Iterable<Entry>) {
    this.#groups = Map.groupBy([...entries].reverse(), (entry) => this.#sketchOf(entry));
  }

  /** Removes the earliest entry that looks like `wanted` and fits. */
  take(wanted: Entry, fits: (entry: Entry) => boolean): Entry | undefined {
    const group = this.#groups.get(this.#sketchOf(wanted)) ?? [];
    const index = group.findLastIndex(fits);
    return index < 0 ? undefined : group.splice(index, 1)[0];
  }

  #sketchOf(entry: Entry): string {
    return entry.map((side) => sketchOf(side, (part) => this.#sketchOfPart(part))).join();
  }

  #sketchOfPart(part: unknown): string {
    if (Object(part) !== part) return sketchOfPrimitive(part);
    const sketch = this.#parts.get(part) ?? sketchOf(part, sketchOfPrimitive).slice(0, LONGEST_SKETCH);
    this.#parts.set(part, sketch);
    return sketch;
  }
}
