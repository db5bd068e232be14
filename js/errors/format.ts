// Writes a `stack` as V8 does: the error's name and message, and then a line for each frame.
import {
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  isError,
  SafeWeakMap,
  stringIndexOf,
  uncurry,
} from "../internal/primordials.ts";
import defer * as callSites from "./call-site.ts";
import { type Frame, parseFrames } from "./frames.ts";

const { deleteProperty } = Reflect;
const errorToString = uncurry(Error.prototype.toString);

/** The engine's limit also counts the frames that are left out, so while it is unchanged V8's applies. */
const ENGINE_LIMIT = 100;
const USUAL_LIMIT = 10;

/** The frames behind each stack that has its final form. */
const framesOf = new SafeWeakMap<object, Frame[]>();
let isPreparing = false;

export function topFrame(error: object): Frame | undefined {
  return framesOf.get(error)?.[0];
}

export function describeFrame({ functionName, file, line, column }: Frame): string {
  const place = `${file}:${line}:${column}`;
  return functionName === "" ? place : `${functionName} (${place})`;
}

/** The engine quotes code in its messages, and the code that ran is not quite the code that was written. */
function restoreQuotedCode(error: Error): void {
  const message = getOwnPropertyDescriptor(error, "message")?.value;
  if (typeof message !== "string" || stringIndexOf(message, "__tickloop") < 0) return;
  const rewritten = /\(0,__tickloop\$\.([^)]*)\)|__tickloop\$\.| ?__tickloop\.traced\(([^()]*)\)/g;
  defineProperty(error, "message", { value: message.replace(rewritten, "$1$2") });
}

/** As in Node, the line shows the code of an error that one of the built-ins made. */
export function headline(error: object): string {
  try {
    const { name, code, message } = error as Record<string, unknown>;
    const showsCode = typeof code === "string" && hasOwn(error, "toString");
    return showsCode ? `${name} [${code}]: ${message}` : errorToString(error);
  } catch {
    return "Error";
  }
}

function formatStack(target: object, frames: Frame[]): unknown {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const limit = stackTraceLimit === ENGINE_LIMIT ? USUAL_LIMIT : stackTraceLimit;
  if (typeof prepareStackTrace === "function" && !isPreparing) {
    isPreparing = true;
    try {
      return prepareStackTrace(target as Error, callSites.toCallSites(frames.slice(0, limit)) as never);
    } finally {
      isPreparing = false;
    }
  }
  let stack = headline(target);
  for (let index = 0; index < frames.length && index < limit; index++) {
    stack += `\n    at ${describeFrame(frames[index])}`;
  }
  return stack;
}

export function assignStack(target: object, frames: Frame[]): void {
  framesOf.set(target, frames);
  const descriptor = { __proto__: null, value: formatStack(target, frames), writable: true, configurable: true };
  defineProperty(target, "stack", descriptor as PropertyDescriptor);
}

/** An error belongs to the line that made it, not to the constructors of its own class. */
function isOwnConstructor(error: Error, { functionName }: Frame): boolean {
  for (let type = getPrototypeOf(error); type !== null && type !== Error.prototype; type = getPrototypeOf(type)) {
    if (functionName !== "" && getOwnPropertyDescriptor(type, "constructor")?.value?.name === functionName) return true;
  }
  return false;
}

/** The engine's own notes of the place, which is one in the translated code. A script's values stay. */
function dropEnginePosition(error: Error, stack: string): void {
  const { line, column, sourceURL } = error as { line?: unknown; column?: unknown; sourceURL?: unknown };
  if (typeof sourceURL !== "string" || typeof line !== "number" || typeof column !== "number") return;
  if (stringIndexOf(stack, `@${sourceURL}:${line}:${column}`) < 0) return;
  deleteProperty(error, "line");
  deleteProperty(error, "column");
  deleteProperty(error, "sourceURL");
}

/** For an error that captured no stack, as one from js/timers/abort-error.ts does not. */
function framesOfCause(error: Error): Frame[] {
  const cause: unknown = getOwnPropertyDescriptor(error, "cause")?.value;
  if (!isError(cause) || !hasOwn(cause, "stack")) return [];
  normalize(cause);
  return framesOf.get(cause) ?? [];
}

/** @param blamed A frame to put above the others. */
export function normalize(error: Error, blamed?: Frame): void {
  if (framesOf.has(error)) return;
  const own = getOwnPropertyDescriptor(error, "stack");
  const stack: unknown = own === undefined ? "" : own.value;
  if (typeof stack !== "string") return;
  const found = own === undefined ? framesOfCause(error) : parseFrames(stack);
  // The script has set a stack of its own.
  if (found === undefined) return;

  const frames = blamed === undefined ? [] : [blamed];
  for (let index = 0; index < found.length; index++) {
    if (frames.length > 0 || !isOwnConstructor(error, found[index])) frames[frames.length] = found[index];
  }
  dropEnginePosition(error, stack);
  restoreQuotedCode(error);
  assignStack(error, frames);
}
