// What Node's inspector asks of the runtime beneath it. tools/patches/ says how it gets here.
import { promiseResult, promiseStatus, proxyTarget } from "native:inspect";
import defer * as stacks from "../../core/errors/stack.ts";
import { hasOwn, isArray } from "../../core/internal/primordials.ts";
import { validateObject, validateString } from "../../core/internal/validate.ts";
import defer * as urls from "../url.ts";
import defer * as immediates from "../../core/timers/immediate.ts";
import defer * as timeouts from "../../core/timers/timeout.ts";
import { isEnumerable, keysBesideIndices } from "../../core/values/keys.ts";
import { primordials } from "./named-primordials.ts";
import * as types from "../../core/values/types.ts";

type Method = (...args: unknown[]) => unknown;

const customInspectSymbol = Symbol.for("nodejs.util.inspect.custom");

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

type KeyLister = (value: object) => string[];
const { ObjectGetOwnPropertyNames, ObjectKeys } = primordials as Record<string, KeyLister>;

/** Giving an error's stack its final form changes the error's keys, so that comes first. */
function afterNormalizing(listKeys: KeyLister): KeyLister {
  return (value) => {
    stacks.adoptEngineError(value);
    return listKeys(value);
  };
}

/** Leaves out a timer's bookkeeping, which is enumerable only because hiding it would slow down every timer. */
function printedKeys(value: object): string[] {
  const keys = ObjectKeys(value);
  const isTimer =
    hasOwn(value, "_flags") && (value instanceof timeouts.Timeout || value instanceof immediates.Immediate);
  return isTimer ? keys.filter((key) => key !== "_slot" && key !== "_flags") : keys;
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
    stacks.adoptEngineError(value);
    return true;
  },
  join: (parts: string[], separator: string) => parts.join(separator),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it matches colour codes
  removeColors: (text: string) => text.replace(/\u001b\[\d\d?m/g, ""),
};

export const platform = {
  primordials: {
    __proto__: primordials,
    ObjectKeys: afterNormalizing(printedKeys),
    ObjectGetOwnPropertyNames: afterNormalizing(ObjectGetOwnPropertyNames),
  },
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
