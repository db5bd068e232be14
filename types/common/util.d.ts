declare module "node:util" {
  export * as types from "node:util/types";
  export import TextDecoder = globalThis.TextDecoder;
  export import TextEncoder = globalThis.TextEncoder;

  export interface InspectOptions {
    depth?: number | null;
    colors?: boolean;
    compact?: boolean | number;
    breakLength?: number;
    showHidden?: boolean;
    showProxy?: boolean;
    customInspect?: boolean;
    getters?: boolean | "get" | "set";
    maxArrayLength?: number | null;
    maxStringLength?: number | null;
    numericSeparator?: boolean;
    sorted?: boolean | ((left: string, right: string) => number);
  }

  export function inspect(value: unknown, options?: InspectOptions): string;
  export namespace inspect {
    const custom: unique symbol;
    let defaultOptions: InspectOptions;
  }

  export function format(...values: unknown[]): string;
  export function formatWithOptions(options: InspectOptions, ...values: unknown[]): string;
  export function styleText(style: string | string[], text: string): string;
  export function stripVTControlCharacters(text: string): string;

  export function promisify(form: typeof globalThis.setTimeout): typeof import("node:timers/promises").setTimeout;
  export function promisify(form: typeof globalThis.setImmediate): typeof import("node:timers/promises").setImmediate;
  export function promisify<Promised>(form: { __promisify__: Promised }): Promised;
  export function promisify<Args extends unknown[], Result>(
    form: (...args: [...Args, (error: any, result: Result) => void]) => void,
  ): (...args: Args) => Promise<Result>;
  export namespace promisify {
    const custom: unique symbol;
  }

  export function callbackify<Args extends unknown[], Result>(
    form: (...args: Args) => Promise<Result>,
  ): (...args: [...Args, (error: any, result: Result) => void]) => void;
  export function aborted(signal: AbortSignal, resource: object): Promise<void>;
  export function inherits(derived: object, base: object): void;
  export function deprecate<Callable extends (...args: never[]) => unknown>(
    callable: Callable,
    message: string,
    code?: string,
  ): Callable;
  export function debuglog(section: string): ((...values: unknown[]) => void) & { enabled: boolean };
  export function isDeepStrictEqual(left: unknown, right: unknown): boolean;
  export function convertProcessSignalToExitCode(signal: NodeJS.Signals): number;
  export function getSystemErrorName(errno: number): string;
  export function getSystemErrorMessage(errno: number): string;
  export function getSystemErrorMap(): Map<number, [name: string, message: string]>;
  export function getCallSites(
    frameCount?: number,
  ): (Record<"functionName" | "scriptName", string> & Record<"lineNumber" | "columnNumber", number>)[];
  export function parseEnv(content: string): Record<string, string>;

  export function parseArgs(config?: {
    args?: string[];
    options?: Record<string, { type: "string" | "boolean"; short?: string; multiple?: boolean; default?: unknown }>;
    strict?: boolean;
    allowPositionals?: boolean;
    allowNegative?: boolean;
  }): { values: Record<string, string | boolean | (string | boolean)[] | undefined>; positionals: string[] };
}

declare module "node:util/types" {
  function isAnyArrayBuffer(value: unknown): value is ArrayBufferLike;
  function isArgumentsObject(value: unknown): boolean;
  function isArrayBuffer(value: unknown): value is ArrayBuffer;
  function isArrayBufferView(value: unknown): value is ArrayBufferView;
  function isAsyncFunction(value: unknown): boolean;
  function isBigInt64Array(value: unknown): value is BigInt64Array;
  function isBigIntObject(value: unknown): boolean;
  function isBigUint64Array(value: unknown): value is BigUint64Array;
  function isBooleanObject(value: unknown): boolean;
  function isBoxedPrimitive(value: unknown): boolean;
  function isCryptoKey(value: unknown): value is CryptoKey;
  function isDataView(value: unknown): value is DataView;
  function isDate(value: unknown): value is Date;
  function isExternal(value: unknown): boolean;
  function isFloat16Array(value: unknown): value is Float16Array;
  function isFloat32Array(value: unknown): value is Float32Array;
  function isFloat64Array(value: unknown): value is Float64Array;
  function isGeneratorFunction(value: unknown): boolean;
  function isGeneratorObject(value: unknown): value is Generator;
  function isInt16Array(value: unknown): value is Int16Array;
  function isInt32Array(value: unknown): value is Int32Array;
  function isInt8Array(value: unknown): value is Int8Array;
  function isKeyObject(value: unknown): boolean;
  function isMap(value: unknown): value is Map<unknown, unknown>;
  function isMapIterator(value: unknown): boolean;
  function isModuleNamespaceObject(value: unknown): boolean;
  function isNativeError(value: unknown): value is Error;
  function isNumberObject(value: unknown): boolean;
  function isPromise(value: unknown): value is Promise<unknown>;
  function isProxy(value: unknown): boolean;
  function isRegExp(value: unknown): value is RegExp;
  function isSet(value: unknown): value is Set<unknown>;
  function isSetIterator(value: unknown): boolean;
  function isSharedArrayBuffer(value: unknown): value is SharedArrayBuffer;
  function isStringObject(value: unknown): boolean;
  function isSymbolObject(value: unknown): boolean;
  function isTypedArray(value: unknown): boolean;
  function isUint16Array(value: unknown): value is Uint16Array;
  function isUint32Array(value: unknown): value is Uint32Array;
  function isUint8Array(value: unknown): value is Uint8Array;
  function isUint8ClampedArray(value: unknown): value is Uint8ClampedArray;
  function isWeakMap(value: unknown): value is WeakMap<object, unknown>;
  function isWeakSet(value: unknown): value is WeakSet<object>;
}
