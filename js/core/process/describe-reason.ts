// A rejection's reason in a few words, as Node gives them. The reason may be anything, so no getter of its is called.
import { apply, getOwnPropertyDescriptor, getPrototypeOf } from "../internal/primordials.ts";
import { isProxy } from "../values/types.ts";

const { toString: objectToString } = Object.prototype;
const { toString: errorToString } = Error.prototype;

function dataProperty(object: object, key: string): unknown {
  for (let holder: object | null = object; holder !== null && !isProxy(holder); holder = getPrototypeOf(holder)) {
    const descriptor = getOwnPropertyDescriptor(holder, key);
    if (descriptor !== undefined) return descriptor.value;
  }
  return undefined;
}

function describeObject(reason: object): string {
  if (isProxy(reason)) return "#<Object>";
  const toText = dataProperty(reason, "toString");
  if (toText === errorToString) {
    return apply(errorToString, { name: dataProperty(reason, "name"), message: dataProperty(reason, "message") }, []);
  }
  const type = toText === objectToString ? dataProperty(reason, "constructor") : undefined;
  return typeof type === "function" && type.name ? `#<${type.name}>` : apply(objectToString, reason, []);
}

export function describeReason(reason: unknown): string {
  try {
    return typeof reason === "object" && reason !== null ? describeObject(reason) : String(reason);
  } catch {
    return "[object Object]";
  }
}
