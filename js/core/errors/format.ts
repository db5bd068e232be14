// Writes a `stack` as V8 does: the error's name and message, and then a line for each frame.
import type { Awaiter, Origin } from "../async/call.ts";
import { positionOf } from "../async/site.ts";
import { getOwnPropertyDescriptor, getPrototypeOf, hasOwn, isError, uncurry } from "../internal/primordials.ts";
import { native } from "../modules/native.ts";
import defer * as callSites from "./call-site.ts";
import { type Frame, frameAt, parseFrames } from "./frames.ts";
import { ScriptError } from "./install.ts";
import { type Site, type Trace, traceOf } from "./stack.ts";

const errorToString = uncurry(Error.prototype.toString);

let isPreparing = false;

export function describeFrame({ functionName, file, line, column, isAsync }: Frame): string {
  const place = `${file}:${line}:${column}`;
  return (isAsync ? "async " : "") + (functionName === "" ? place : `${functionName} (${place})`);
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

export function frameOfAwait({ sourceId: id, functionName }: Origin, site: number): Frame {
  const { line, column } = positionOf(site);
  return { ...frameAt(id, native.fromInterface(id, line, column), functionName), isAsync: true };
}

export function framesOf({ stack = "" }: Site, awaiters: Awaiter | undefined): Frame[] {
  const frames = parseFrames(stack) ?? [];
  for (let awaiter = awaiters; awaiter !== undefined; awaiter = awaiter.next) {
    frames[frames.length] = frameOfAwait(awaiter.origin, awaiter.site);
  }
  return frames;
}

/** An error belongs to the line that made it, not to the constructors of its own class. */
function isOwnConstructor(error: object, { functionName, isAsync }: Frame): boolean {
  if (functionName === "" || isAsync || !isError(error)) return false;
  for (let type = getPrototypeOf(error); type !== null && type !== Error.prototype; type = getPrototypeOf(type)) {
    if (getOwnPropertyDescriptor(type, "constructor")?.value?.name === functionName) return true;
  }
  return false;
}

function tracedFrames(target: object, { site = {}, awaiters, blamed }: Trace, limit: number): Frame[] {
  const found = framesOf(site, awaiters);
  const frames = blamed === undefined ? [] : [blamed];
  for (let index = 0; index < found.length && frames.length < limit; index++) {
    if (frames.length > 0 || !isOwnConstructor(target, found[index])) frames[frames.length] = found[index];
  }
  return frames;
}

export function topFrame(error: object): Frame | undefined {
  const trace = Object(error) === error ? traceOf(error) : undefined;
  return trace === undefined ? undefined : tracedFrames(error, trace, 1)[0];
}

/** The user's frames that an error's stack is written from. */
export function framesOfError(error: object): Frame[] {
  const trace = traceOf(error);
  return trace === undefined ? [] : tracedFrames(error, trace, trace.limit || 1);
}

function formatStack(target: object, frames: Frame[]): unknown {
  const { prepareStackTrace } = ScriptError;
  if (typeof prepareStackTrace === "function" && !isPreparing) {
    isPreparing = true;
    try {
      return prepareStackTrace(target as Error, callSites.toCallSites(frames) as never);
    } finally {
      isPreparing = false;
    }
  }
  let stack = headline(target);
  for (let index = 0; index < frames.length; index++) stack += `\n    at ${describeFrame(frames[index])}`;
  return stack;
}

export function writeStack(target: object, trace: Trace): unknown {
  trace.text = trace.site === undefined ? undefined : formatStack(target, tracedFrames(target, trace, trace.limit));
  trace.isWritten = true;
  return trace.text;
}
