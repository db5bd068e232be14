// The script half of a host's classes. Their objects are ordinary ones, which src/host/wrappers.hpp knows by address.
import {
  apply,
  create,
  defineHidden,
  defineProperty,
  freeze,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  ownKeys,
  SafeSet,
  SafeWeakMap,
  setPrototypeOf,
} from "../internal/primordials.ts";
import { nameFunction } from "./bridge.ts";

type Native = (...args: unknown[]) => unknown;
type Class = { prototype: object };
type Inspect = (value: unknown, options: object) => string;

interface InspectOptions {
  depth: number | null;
  stylize(text: string, style: string): string;
}

const { dispose, toStringTag } = Symbol;
const kInspect = Symbol.for("nodejs.util.inspect.custom");

/** The objects that inspect() is in the middle of. */
const showing = new SafeSet<object>();

/** The host's properties are getters on prototypes, which inspect() would leave out. */
function copyProperties(object: Record<string, unknown>): object {
  const copy: Record<string, unknown> = {};
  for (let holder = getPrototypeOf(object); holder !== null; holder = getPrototypeOf(holder)) {
    if (!hasOwn(holder, kInspect)) continue;
    for (const key of ownKeys(holder)) {
      if (typeof key === "string" && getOwnPropertyDescriptor(holder, key)?.get !== undefined) copy[key] = object[key];
    }
  }
  return { ...copy, ...object };
}

function inspector(isGone: Native): (depth: number | null, options: InspectOptions, inspect: Inspect) => string {
  return function (this: Record<string, unknown>, depth, options, inspect) {
    const { name } = this.constructor;
    if (apply(isGone, this, [])) return `${name} ${options.stylize("<destroyed>", "special")}`;
    if (showing.has(this)) return options.stylize("[Circular]", "special");
    if (depth !== null && depth < 0) return options.stylize(`[${name}]`, "special");
    showing.add(this);
    try {
      return `${name} ${inspect(copyProperties(this), { ...options, depth })}`;
    } catch (error) {
      return `${name} ${options.stylize(`<a getter threw ${error}>`, "special")}`;
    } finally {
      showing.delete(this);
    }
  };
}

function copyMissing(from: object, to: object, root: object): void {
  for (let holder: object | null = from; holder !== null && holder !== root; holder = getPrototypeOf(holder)) {
    for (const key of ownKeys(holder)) {
      if (!(key in to)) defineProperty(to, key, getOwnPropertyDescriptor(holder, key) as PropertyDescriptor);
    }
  }
}

/** It does not `extend` its base, whose constructor would make a second C++ object. */
export function makeClass(name: string, bases: Class[], construct: Native, release: Native, isGone: Native): Class {
  const made = class {
    constructor(...args: unknown[]) {
      // biome-ignore lint/correctness/noConstructorReturn: a factory may give an object that script already has
      return apply(construct, this, args) as object;
    }
  };
  nameFunction(made, name);
  defineProperty(made.prototype, toStringTag, { __proto__: null, value: name, configurable: true } as object);
  defineHidden(made.prototype, dispose, nameFunction(release, "[Symbol.dispose]"));
  defineHidden(made.prototype, kInspect, inspector(isGone));
  if (bases.length > 0) {
    setPrototypeOf(made, bases[0]);
    setPrototypeOf(made.prototype, bases[0].prototype);
  }
  for (let index = 1; index < bases.length; index++) {
    copyMissing(bases[index].prototype, made.prototype, Object.prototype);
  }
  return made;
}

export function defineMethod(target: object, name: string, method: Native): void {
  defineHidden(target, name, nameFunction(method, name));
}

export function defineAccessor(target: object, name: string, get: Native, set: Native | undefined): void {
  defineProperty(target, name, { __proto__: null, get, set, configurable: true } as PropertyDescriptor);
}

export function defineConstant(target: object, name: string, value: unknown): void {
  defineProperty(target, name, { __proto__: null, value, writable: false, enumerable: true } as PropertyDescriptor);
}

/** With the name of each number too, as TypeScript's own enumerations have. */
export function makeEnumeration(members: Record<string, number>): object {
  for (const name of Object.keys(members)) {
    if (!hasOwn(members, members[name])) defineHidden(members, members[name], name);
  }
  return freeze(members);
}

export function instantiate(prototype: object): object {
  return create(prototype);
}

/** The object has turned out to be of a derived class. One of a script's own subclass stays as it is. */
export function refine(object: object, base: object, derived: object): void {
  if (getPrototypeOf(object) === base) Reflect.setPrototypeOf(object, derived);
}

/** A factory gave an object that script had seen already. If `new` was for a script's subclass, it becomes one. */
export function takeSubclass(object: object, bound: object, fresh: object, constructed: object): void {
  const subclass = getPrototypeOf(fresh);
  if (subclass !== null && subclass !== constructed) refine(object, bound, subclass);
}

/** An object and those that lie inside it keep each other alive. Only the collector reads these. */
const wholes = new SafeWeakMap<object, object>();
const parts = new SafeWeakMap<object, { member: object; earlier: unknown }>();

export function instantiateMember(prototype: object, whole: object): object {
  const member = create(prototype);
  wholes.set(member, whole);
  parts.set(whole, { member, earlier: parts.get(whole) });
  return member;
}
