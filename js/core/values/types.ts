// util.types: what a value really is, whatever its prototype or tag claims. No check runs script's code.
import { kindOf } from "native:inspect";
import { apply, getOwnPropertyDescriptor, getPrototypeOf } from "../internal/primordials.ts";
import defer * as namespaces from "../modules/namespace.ts";
import defer * as keys from "./secret-keys.ts";

export type TypedArray = Uint8Array;
type Check<Type> = (value: unknown) => value is Type;

/** Whether a value is of the same kind as one of the samples. Their kinds are read on first use. */
function likeSample<Type>(makeSamples: () => Type[]): Check<Type> {
  let kinds: number[] | undefined;
  return (value): value is Type => {
    if (typeof value !== "object" && typeof value !== "function") return false;
    kinds ??= makeSamples().map((sample) => kindOf(sample));
    return kinds.includes(kindOf(value));
  };
}

/** For types that share their kind with others: `method` throws unless its receiver is of the type. */
function acceptedBy<Type>(makeSample: () => Type, method: unknown): Check<Type> {
  const mayBe = likeSample(() => [makeSample()]);
  return (value): value is Type => {
    if (!mayBe(value)) return false;
    try {
      apply(method as () => unknown, value, []);
      return true;
    } catch {
      return false;
    }
  };
}

function getterOf(prototype: object, key: PropertyKey): () => unknown {
  return getOwnPropertyDescriptor(prototype, key)?.get as () => unknown;
}

function argumentsOf(..._values: unknown[]): IArguments {
  // biome-ignore lint/complexity/noArguments: the object itself is wanted
  return arguments;
}

/** The engine has a kind for strict functions, one for sloppy ones, and one for those that close over a parameter. */
function argumentsSamples(): IArguments[] {
  return [argumentsOf(), Function("return arguments")(), Function("a", "return (() => a, arguments)")(0)];
}

/** A module namespace is a proxy beneath, which scripts do not see. */
const isMadeAsProxy = likeSample<object>(() => [new Proxy({}, {})]);

class DerivedString extends String {}

export const isArgumentsObject = likeSample(argumentsSamples);
export const isDataView = likeSample(() => [new DataView(new ArrayBuffer(0))]);
export const isDate = likeSample(() => [new Date(0)]);
export const isGeneratorObject = likeSample(() => [(function* () {})(), (async function* () {})()]);
export const isMap = likeSample(() => [new Map<unknown, unknown>()]);
export const isMapIterator = likeSample(() => [new Map().keys()]);
export const isNativeError = likeSample(() => [new Error()]);
export const isPromise = likeSample<Promise<unknown>>(() => [(async () => {})()]);
export const isRegExp = likeSample(() => [/./]);
export const isSet = likeSample(() => [new Set<unknown>()]);
export const isSetIterator = likeSample(() => [new Set().keys()]);
export const isStringObject = likeSample<object>(() => [Object(""), new DerivedString()]);
export const isWeakMap = likeSample(() => [new WeakMap()]);
export const isWeakSet = likeSample(() => [new WeakSet()]);

export const isNumberObject = acceptedBy<object>(() => Object(0), Number.prototype.valueOf);
export const isBooleanObject = acceptedBy<object>(() => Object(true), Boolean.prototype.valueOf);
export const isBigIntObject = acceptedBy<object>(() => Object(0n), BigInt.prototype.valueOf);
export const isSymbolObject = acceptedBy<object>(() => Object(Symbol.iterator), Symbol.prototype.valueOf);
export const isArrayBuffer = acceptedBy(() => new ArrayBuffer(0), getterOf(ArrayBuffer.prototype, "byteLength"));

const SharedBuffer = globalThis.SharedArrayBuffer as SharedArrayBufferConstructor | undefined;
export const isSharedArrayBuffer: Check<SharedArrayBuffer> = SharedBuffer
  ? acceptedBy(() => new SharedBuffer(0), getterOf(SharedBuffer.prototype, "byteLength"))
  : (_value): _value is SharedArrayBuffer => false;

export function isAnyArrayBuffer(value: unknown): value is ArrayBufferLike {
  return isArrayBuffer(value) || isSharedArrayBuffer(value);
}

export function isBoxedPrimitive(value: unknown): boolean {
  const checks = [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject];
  return checks.some((check) => check(value));
}

const typedArrayName = getterOf(getPrototypeOf(Uint8Array.prototype) as object, Symbol.toStringTag);

function typedArrayNamed(name: string): Check<TypedArray> {
  return (value): value is TypedArray => apply(typedArrayName, value, []) === name;
}

export const { isView: isArrayBufferView } = ArrayBuffer;
export const isUint8Array = typedArrayNamed("Uint8Array");
export const isUint8ClampedArray = typedArrayNamed("Uint8ClampedArray");
export const isUint16Array = typedArrayNamed("Uint16Array");
export const isUint32Array = typedArrayNamed("Uint32Array");
export const isInt8Array = typedArrayNamed("Int8Array");
export const isInt16Array = typedArrayNamed("Int16Array");
export const isInt32Array = typedArrayNamed("Int32Array");
export const isFloat16Array = typedArrayNamed("Float16Array");
export const isFloat32Array = typedArrayNamed("Float32Array");
export const isFloat64Array = typedArrayNamed("Float64Array");
export const isBigInt64Array = typedArrayNamed("BigInt64Array");
export const isBigUint64Array = typedArrayNamed("BigUint64Array");

export function isTypedArray(value: unknown): value is TypedArray {
  return apply(typedArrayName, value, []) !== undefined;
}

/** The engine gives all functions one kind, so these go by the prototype's tag. Binding keeps that, but not the source. */
function functionTag(value: unknown): unknown {
  if (typeof value !== "function" || isProxy(value)) return undefined;
  const prototype = getPrototypeOf(value);
  const tag = prototype && getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.value;
  const isBound = tag && /\{\s*\[native code\]\s*\}$/.test(apply(Function.prototype.toString, value, []));
  return isBound ? undefined : tag;
}

export function isAsyncFunction(value: unknown): boolean {
  const tag = functionTag(value);
  return tag === "AsyncFunction" || tag === "AsyncGeneratorFunction";
}

export function isGeneratorFunction(value: unknown): boolean {
  const tag = functionTag(value);
  return tag === "GeneratorFunction" || tag === "AsyncGeneratorFunction";
}

export function isModuleNamespaceObject(value: unknown): boolean {
  return isMadeAsProxy(value) && namespaces.isNamespace(value);
}

export function isProxy(value: unknown): value is object {
  return isMadeAsProxy(value) && !namespaces.isNamespace(value);
}

export function isCryptoKey(value: unknown): boolean {
  return keys.secretOf(value)?.rules !== undefined;
}

export function isKeyObject(value: unknown): boolean {
  return keys.secretOf(value) !== undefined && !isCryptoKey(value);
}

/** tickloop makes no native add-on pointers, so no value is one. */
export function isExternal(_value: unknown): boolean {
  return false;
}
