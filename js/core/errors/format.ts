// Writes a `stack` as V8 does: the error's name and message, and then a line for each frame.
import {
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  isError,
  regExpExec,
  SafeWeakMap,
  stringIndexOf,
  stringSlice,
  uncurry,
} from "../internal/primordials.ts";
import defer * as callSites from "./call-site.ts";
import { type Frame, parseFrames } from "./frames.ts";

const { deleteProperty, set } = Reflect;
const errorToString = uncurry(Error.prototype.toString);

/** The engine's limit also counts the frames that are left out, so while it is unchanged V8's applies. */
const ENGINE_LIMIT = 100;
const USUAL_LIMIT = 10;
const LINE_AND_COLUMN = /:(\d+):(\d+)$/m;

/** The frames behind each stack that has its final form. */
const framesOf = new SafeWeakMap<object, Frame[]>();
const refusedStacks = new SafeWeakMap<object, string>();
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
  const value = formatStack(target, frames);
  const whole = { __proto__: null, value, writable: true, configurable: true } as PropertyDescriptor;
  // A sealed error takes only a new value, and a frozen one not even that.
  if (defineProperty(target, "stack", whole) || set(target, "stack", value)) return;
  if (typeof value === "string") refusedStacks.set(target, value);
}

/** The stack that a frozen error would have been given. */
export function refusedStack(error: object): string | undefined {
  return refusedStacks.get(error);
}

/** An error belongs to the line that made it, not to the constructors of its own class. */
function isOwnConstructor(error: Error, { functionName }: Frame): boolean {
  for (let type = getPrototypeOf(error); type !== null && type !== Error.prototype; type = getPrototypeOf(type)) {
    if (functionName !== "" && getOwnPropertyDescriptor(type, "constructor")?.value?.name === functionName) return true;
  }
  return false;
}

/**
 * The engine notes a place on each error, which is one in the translated code. A parser's error often has a `line` and
 * `column` of its own. Those stay, and come out of the hiding that they took over from the engine's.
 */
function dropEnginePosition(error: Error, stack: string): void {
  const own = (key: string): unknown => getOwnPropertyDescriptor(error, key)?.value;
  const url = own("sourceURL");
  const start = typeof url === "string" ? stringIndexOf(stack, `@${url}:`) : -1;
  const place = start < 0 ? null : regExpExec(LINE_AND_COLUMN, stringSlice(stack, start));
  if (place === null) return;
  const hasOwnLine = own("line") !== +place[1];
  const hasOwnColumn = own("column") !== +place[2];
  deleteProperty(error, "sourceURL");
  if (hasOwnLine) reveal(error, "line");
  if (hasOwnColumn) reveal(error, "column");
  // When only one differs, the other may be the script's too, and equal by chance.
  if (hasOwnLine || hasOwnColumn) return;
  deleteProperty(error, "line");
  deleteProperty(error, "column");
}

function reveal(error: Error, key: string): void {
  if (hasOwn(error, key)) defineProperty(error, key, { __proto__: null, enumerable: true } as PropertyDescriptor);
}

/** For an error that captured no stack, as one from js/node/timers/abort-error.ts does not. */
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
