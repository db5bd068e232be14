// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
import { codedError } from "../../core/internal/errors.ts";
import {
  apply,
  defineHidden,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  ownKeys,
  setPrototypeOf,
} from "../../core/internal/primordials.ts";
import { validateFunction } from "../../core/internal/validate.ts";
import {
  customInspect,
  deeper,
  defineInterface,
  type InspectOptions,
  invalidThis,
  isObject,
  missingArguments,
  toUSVString,
} from "../webidl.ts";
import { parseQuery, serializeQuery } from "./plain.ts";

const inspection = builtin("node/util/inspect");

type Pair = [name: string, value: string];

/** The pairs behind a URLSearchParams. A URL shares this with its `searchParams`. */
export class Query {
  pairs: Pair[] = [];
  /** The URL's own query is out of date. Writing it at each change would make a run of them quadratic. */
  isChanged = false;

  parse(text: string): void {
    this.pairs = parseQuery(text);
  }

  serialize(): string {
    return serializeQuery(this.pairs);
  }

  changed(): void {
    this.isChanged = true;
  }
}

function toPair(item: unknown): Pair {
  const iterable = Object(item) === item && typeof (item as Iterable<unknown>)[Symbol.iterator] === "function";
  const parts = iterable ? [...(item as Iterable<unknown>)] : [];
  if (parts.length !== 2) {
    throw codedError(TypeError, "ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
  }
  return [toUSVString(parts[0]), toUSVString(parts[1])];
}

function pairsOf(init: object): Pair[] {
  const iterate = (init as Partial<Iterable<unknown>>)[Symbol.iterator];
  if (iterate !== undefined && iterate !== null) {
    if (typeof iterate !== "function")
      throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
    return Array.from(init as Iterable<unknown>, toPair);
  }
  // Two keys can become one when their lone surrogates are replaced.
  const record = new Map<string, string>();
  for (const key of ownKeys(init)) {
    if (!getOwnPropertyDescriptor(init, key)?.enumerable) continue;
    record.set(toUSVString(key), toUSVString((init as Record<PropertyKey, unknown>)[key]));
  }
  return [...record];
}

function matching(name: unknown, value: unknown): (pair: Pair) => boolean {
  const wantedName = toUSVString(name);
  const wantedValue = value === undefined ? undefined : toUSVString(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

function showItems(name: string, items: string[], multiline: boolean): string {
  return multiline ? `${name} {\n  ${items.join(",\n  ")} }` : `${name} { ${items.join(", ")} }`;
}

class SearchParamsIterator<Item> {
  readonly #query: Query;
  readonly #select: (pair: Pair) => Item;
  #position = 0;

  constructor(query: Query, select: (pair: Pair) => Item) {
    this.#query = query;
    this.#select = select;
  }

  next(): IteratorResult<Item, undefined> {
    if (!isObject(this) || !(#query in this)) throw invalidThis("URLSearchParamsIterator");
    const { pairs } = this.#query;
    if (this.#position >= pairs.length) return { value: undefined, done: true };
    return { value: this.#select(pairs[this.#position++]), done: false };
  }

  [customInspect](depth: number, options: InspectOptions): string {
    if (depth < 0) return options.stylize("[Object]", "special");
    const unread = this.#query.pairs.slice(this.#position);
    const items = unread.map((pair) => inspection.inspect(this.#select(pair), deeper(options)));
    return showItems(
      "URLSearchParams Iterator",
      items,
      items.some((item) => item.includes("\n")),
    );
  }
}
defineInterface(SearchParamsIterator, "URLSearchParams Iterator");
setPrototypeOf(SearchParamsIterator.prototype, getPrototypeOf(getPrototypeOf([].values()) as object));

let readQuery: (value: unknown) => Query | undefined;

export function queryOf(receiver: unknown): Query {
  const query = readQuery(receiver);
  if (query === undefined) throw invalidThis("URLSearchParams");
  return query;
}

export class URLSearchParams {
  readonly #query = new Query();

  static {
    readQuery = (value) => (isObject(value) && #query in value ? value.#query : undefined);
  }

  constructor(init: unknown = undefined) {
    if (isObject(init) || typeof init === "function") this.#query.pairs = pairsOf(init);
    else if (init !== undefined) this.#query.parse(toUSVString(init).replace(/^\?/, ""));
  }

  get size(): number {
    return queryOf(this).pairs.length;
  }

  append(name: string, value: string): void {
    const query = queryOf(this);
    if (arguments.length < 2) throw missingArguments("name", "value");
    query.pairs.push([toUSVString(name), toUSVString(value)]);
    query.changed();
  }

  delete(name: string, value: string | undefined = undefined): void {
    const query = queryOf(this);
    if (arguments.length === 0) throw missingArguments("name");
    const matches = matching(name, value);
    query.pairs = query.pairs.filter((pair) => !matches(pair));
    query.changed();
  }

  get(name: string): string | null {
    const query = queryOf(this);
    if (arguments.length === 0) throw missingArguments("name");
    return query.pairs.find(matching(name, undefined))?.[1] ?? null;
  }

  getAll(name: string): string[] {
    const query = queryOf(this);
    if (arguments.length === 0) throw missingArguments("name");
    return query.pairs.filter(matching(name, undefined)).map((pair) => pair[1]);
  }

  has(name: string, value: string | undefined = undefined): boolean {
    const query = queryOf(this);
    if (arguments.length === 0) throw missingArguments("name");
    return query.pairs.some(matching(name, value));
  }

  set(name: string, value: string): void {
    const query = queryOf(this);
    if (arguments.length < 2) throw missingArguments("name", "value");
    const replacement: Pair = [toUSVString(name), toUSVString(value)];
    const first = query.pairs.findIndex((pair) => pair[0] === replacement[0]);
    query.pairs = query.pairs.filter((pair) => pair[0] !== replacement[0]);
    query.pairs.splice(first < 0 ? query.pairs.length : first, 0, replacement);
    query.changed();
  }

  sort(): void {
    const query = queryOf(this);
    query.pairs.sort(([left], [right]) => Number(left > right) - Number(left < right));
    query.changed();
  }

  entries(): Iterator<Pair> {
    return new SearchParamsIterator(queryOf(this), ([name, value]): Pair => [name, value]);
  }

  forEach(callback: (value: string, name: string, params: this) => void, thisArg: unknown = undefined): void {
    const query = queryOf(this);
    validateFunction(callback, "callback");
    for (let index = 0; index < query.pairs.length; index++) {
      const [name, value] = query.pairs[index];
      apply(callback, thisArg, [value, name, this]);
    }
  }

  keys(): Iterator<string> {
    return new SearchParamsIterator(queryOf(this), (pair) => pair[0]);
  }

  values(): Iterator<string> {
    return new SearchParamsIterator(queryOf(this), (pair) => pair[1]);
  }

  toString(): string {
    return queryOf(this).serialize();
  }

  declare [Symbol.iterator]: () => Iterator<Pair>;

  [customInspect](depth: number, options: InspectOptions): string {
    const { pairs } = queryOf(this);
    if (depth < 0) return options.stylize("[Object]", "special");
    if (pairs.length === 0) return `${this.constructor.name} {}`;
    const show = (pair: Pair, style: object) => pair.map((text) => inspection.inspect(text, style)).join(" => ");
    const width = pairs.map((pair) => show(pair, { ...options, colors: false })).join(", ").length;
    const items = pairs.map((pair) => show(pair, options));
    return showItems(this.constructor.name, items, width > options.breakLength);
  }
}
defineInterface(URLSearchParams, "URLSearchParams");
defineHidden(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries);
