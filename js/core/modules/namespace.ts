// Module namespace objects. Only a proxy can show live bindings as the data properties that they must seem to be.
import {
  arraySort,
  create,
  defineProperty,
  getOwnPropertyDescriptor,
  ownKeys,
  SafeWeakMap,
} from "../internal/primordials.ts";
import type { Getter } from "./record.ts";

const { is, preventExtensions } = Object;
const { toStringTag } = Symbol;

const bindingsOf = new SafeWeakMap<object, Record<PropertyKey, Getter | undefined>>();

export function isNamespace(value: object): boolean {
  return bindingsOf.has(value);
}

function describe(value: unknown): PropertyDescriptor {
  return { __proto__: null, value, writable: true, enumerable: true, configurable: false } as PropertyDescriptor;
}

export function createNamespace(bindings: Record<PropertyKey, Getter | undefined>): object {
  const keys: (string | symbol)[] = arraySort(ownKeys(bindings));
  const target = create(null);
  for (let index = 0; index < keys.length; index++) defineProperty(target, keys[index], describe(undefined));
  defineProperty(target, toStringTag, { value: "Module" });
  keys[keys.length] = toStringTag;

  const namespace = new Proxy(preventExtensions(target), {
    __proto__: null,
    get(_target, key) {
      const read = bindings[key];
      return read === undefined ? target[key] : read();
    },
    set: () => false,
    ownKeys: () => keys,
    getOwnPropertyDescriptor(_target, key) {
      const read = bindings[key];
      return read === undefined ? getOwnPropertyDescriptor(target, key) : describe(read());
    },
    defineProperty(_target, key, wanted) {
      const read = bindings[key];
      if (read === undefined) return defineProperty(target, key, wanted);
      const value = read();
      if (wanted.writable === false || ("value" in wanted && !is(wanted.value, value))) return false;
      return defineProperty(target, key, wanted);
    },
  } as ProxyHandler<object>);
  bindingsOf.set(namespace, bindings);
  return namespace;
}
