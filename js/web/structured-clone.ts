// structuredClone, by HTML's algorithm. The npm versions lose what views share, holes, causes and transfers.
import { kindOf } from "native:inspect";
import {
  defineHidden,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  isArray,
  uncurry,
} from "../core/internal/primordials.ts";
import defer * as stacks from "../core/errors/stack.ts";
import defer * as variables from "../core/process/environment.ts";
import defer * as keys from "../core/values/secret-keys.ts";
import * as types from "../core/values/types.ts";
import defer * as blobs from "./blob.ts";
import { DOMException } from "./dom-exception.ts";
import defer * as ports from "./messaging/port.ts";
import { conversionError, isObject, missingArguments } from "./webidl.ts";

type View = ArrayBufferView & { length?: number };
type ViewConstructor = new (buffer: ArrayBufferLike, offset: number, length: number) => View;

const ORDINARY = kindOf({});
const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
// biome-ignore format: a table
const VIEW_TYPES: Record<string, ViewConstructor> = {
  BigInt64Array, BigUint64Array, Float16Array, Float32Array, Float64Array, Int16Array, Int32Array, Int8Array,
  Uint16Array, Uint32Array, Uint8Array, Uint8ClampedArray,
};
/** Their state is private, so a copy would silently be empty. */
const UNSUPPORTED_TAGS = `CloseEvent ErrorEvent FormData Headers ReadableStream Request Response TransformStream URL
  URLSearchParams WebSocket WritableStream`.split(/\s+/);

const forEachOfMap = uncurry(Map.prototype.forEach);
const forEachOfSet = uncurry(Set.prototype.forEach);
const tagOf = uncurry(Object.prototype.toString);
const typedArrayName = uncurry(
  getOwnPropertyDescriptor(getPrototypeOf(Uint8Array.prototype) as object, Symbol.toStringTag)?.get as () => string,
);

export const uncloneables = new WeakSet<object>();
export const untransferables = new WeakSet<object>();

export function cloneError(message: string): DOMException {
  return new DOMException(message, "DataCloneError");
}

function uncloneable(value: unknown): DOMException {
  return cloneError(`${isObject(value) ? `#<${tagOf(value).slice(8, -1)}>` : String(value)} could not be cloned.`);
}

function copyBuffer(buffer: ArrayBuffer): ArrayBuffer {
  if (buffer.detached) throw cloneError("An ArrayBuffer is detached and could not be cloned.");
  const copy = new ArrayBuffer(
    buffer.byteLength,
    buffer.resizable ? { maxByteLength: buffer.maxByteLength } : undefined,
  );
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

function copyError(error: Error): Error {
  if (error instanceof DOMException) return new DOMException(error.message, error.name);
  const { name } = error;
  const Type = ERROR_TYPES.find((candidate) => candidate.name === name) ?? Error;
  const message = getOwnPropertyDescriptor(error, "message");
  return new Type(message !== undefined && "value" in message ? `${message.value}` : undefined);
}

/** The tag spares most scripts the loading of ports. */
function isPort(value: object): value is ports.MessagePort {
  return (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] === "MessagePort" && ports.isPort(value);
}

class Cloner {
  readonly #copies = new Map<object, object>();

  /** Has `successor` stand wherever `original` does. */
  replace(original: object, successor: object): void {
    this.#copies.set(original, successor);
  }

  clone(value: unknown): unknown {
    if (typeof value === "symbol" || typeof value === "function") throw uncloneable(value);
    if (!isObject(value)) return value;
    const known = this.#copies.get(value);
    if (known !== undefined) return known;

    // Recorded before it is filled, so that cycles find it.
    const copy = this.#shellOf(value);
    this.#copies.set(value, copy);
    this.#fill(copy, value);
    return copy;
  }

  #shellOf(value: object): object {
    if (types.isProxy(value as unknown)) {
      if (value === variables.environment) return {};
      throw uncloneable({});
    }
    if (uncloneables.has(value)) throw cloneError("Cannot clone object of unsupported type.");
    if (isArray(value)) return new Array(value.length);
    if (kindOf(value) === ORDINARY) {
      const tag = (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
      if (tag !== undefined && UNSUPPORTED_TAGS.includes(tag))
        throw cloneError("Cannot clone object of unsupported type.");
      const secret = (tag === "KeyObject" || tag === "CryptoKey") && keys.secretOf(value);
      if (secret) return keys.makeKey(getPrototypeOf(value) as object, secret);
      if (isPort(value))
        throw cloneError("Object that needs transfer was found in message but not listed in transferList");
      return (tag === "Blob" || tag === "File") && blobs.isBlob(value) ? blobs.cloneBlob(value) : {};
    }
    if (types.isMap(value)) return new Map();
    if (types.isSet(value)) return new Set();
    if (types.isDate(value)) return new Date(value);
    if (types.isRegExp(value)) return new RegExp(value);
    if (types.isNativeError(value)) return copyError(value);
    if (types.isArrayBuffer(value)) return copyBuffer(value);
    if (types.isSharedArrayBuffer(value)) return value;
    if (ArrayBuffer.isView(value)) return this.#copyView(value);
    if (types.isBoxedPrimitive(value) && !types.isSymbolObject(value)) return Object((value as object).valueOf());
    throw uncloneable(value);
  }

  #copyView(view: View): View {
    const buffer = this.clone(view.buffer) as ArrayBufferLike;
    if (types.isDataView(view)) return new DataView(buffer, view.byteOffset, view.byteLength);
    const { byteOffset, length } = view as Required<View>;
    return new VIEW_TYPES[typedArrayName(view)](buffer, byteOffset, length);
  }

  /** Entries are listed first, because cloning one can run a getter that changes the rest. */
  #fill(copy: object, original: object): void {
    if (isArray(copy) || kindOf(copy) === ORDINARY) {
      for (const key of Object.keys(original)) {
        if (!hasOwn(original, key)) continue;
        const value = this.clone((original as Record<string, unknown>)[key]);
        defineProperty(copy, key, { value, writable: true, enumerable: true, configurable: true });
      }
    } else if (copy instanceof Map) {
      const entries: [unknown, unknown][] = [];
      forEachOfMap(original, (value, key) => entries.push([key, value]));
      for (const [key, value] of entries) copy.set(this.clone(key), this.clone(value));
    } else if (copy instanceof Set) {
      const items: unknown[] = [];
      forEachOfSet(original, (item) => items.push(item));
      for (const item of items) copy.add(this.clone(item));
    } else if (copy instanceof Error) {
      stacks.adoptEngineError(original as Error);
      const { stack } = original as Error;
      defineHidden(copy, "stack", typeof stack === "string" ? stack : undefined);
      if (Object.hasOwn(original, "cause")) defineHidden(copy, "cause", this.clone((original as Error).cause));
    }
  }
}

function badOptions(problem: string): Error {
  return conversionError(`Failed to execute 'structuredClone': ${problem}`);
}

function transferListOf(options: unknown): unknown[] {
  if (options === undefined || options === null) return [];
  if (Object(options) !== options) throw badOptions("Options cannot be converted to a dictionary");
  const { transfer = [] } = options as { transfer?: Iterable<unknown> };
  if (!isObject(transfer) || typeof transfer[Symbol.iterator] !== "function") {
    throw badOptions("transfer in Options cannot be converted to sequence.");
  }
  const items = [...transfer];
  const primitiveAt = items.findIndex((item) => Object(item) !== item);
  if (primitiveAt !== -1) throw badOptions(`transfer in Options[${primitiveAt}] is not an object.`);
  return items;
}

/** A copy of the value, and the ports that have taken the place of those in `transfer`. */
export function cloneWithTransfer(value: unknown, transfer: unknown[]): { data: unknown; ports: object[] } {
  const cloner = new Cloner();
  const successors: object[] = [];
  const commits = new Map<unknown, () => void>();
  for (const item of transfer) {
    if (untransferables.has(item as object)) throw cloneError("Cannot transfer object of unsupported type.");
    const isBuffer = types.isArrayBuffer(item);
    if (commits.has(item))
      throw cloneError(`Transfer list contains duplicate ${isBuffer ? "ArrayBuffer" : "MessagePort"}`);
    if (isBuffer) {
      if (item.detached) throw cloneError("Cannot transfer object of unsupported type.");
      commits.set(item, () => item.transfer(0));
    } else if (isObject(item) && isPort(item)) {
      const { successor, commit } = ports.prepareTransfer(item);
      cloner.replace(item, successor);
      successors.push(successor);
      commits.set(item, commit);
    } else {
      throw cloneError("Found invalid value in transferList.");
    }
  }
  const data = cloner.clone(value);
  // Only now: a clone that fails must leave them whole.
  for (const commit of commits.values()) commit();
  return { data, ports: successors };
}

export function structuredClone(value: unknown, options?: unknown): unknown {
  // biome-ignore lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
  if (arguments.length === 0) throw missingArguments("value");
  return cloneWithTransfer(value, transferListOf(options)).data;
}
