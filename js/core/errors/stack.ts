// An error's `stack`, which as in V8 is an accessor that writes the text when it is first read. format.ts does that.
//
// The engine gives an error a `stack`, a `line` and a `column` of its own, with no hook to change them. So an error
// that a script makes is made without them (install.ts), and one that the engine throws loses them when it is caught.
import type { Awaiter } from "../async/call.ts";
import { type Context, current } from "../async/current.ts";
import {
  construct,
  defineHidden,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isArray,
  isError,
  regExpExec,
} from "../internal/primordials.ts";
import { Stamp } from "../internal/stamp.ts";
import type { Position } from "../modules/interface.ts";
import defer * as marks from "../modules/marks.ts";
import defer * as format from "./format.ts";
import type { Frame } from "./frames.ts";
import defer * as frames from "./frames.ts";
import { captureInEngine, EngineError, ScriptError } from "./install.ts";

export type { Frame };

/** A call stack that has been captured and not yet read. */
export interface Site {
  readonly stack?: string;
}

/** What an object's `stack` is written from. */
export interface Trace {
  /** The engine's frames. They are undefined if the limit is no number, and then so is the stack. */
  site: Site | undefined;
  readonly awaiters: Awaiter | undefined;
  readonly limit: number;
  readonly context: Context;
  /** A frame to put above the others. */
  blamed: Frame | undefined;
  isWritten: boolean;
  text: unknown;
}

// An assignment to the engine's limit would do, until the engine caches it and no longer notices that it has changed.
const { deleteProperty, set } = Reflect;

/** The engine's limit also counts the frames of built-ins, which are left out, and two for an async function. */
const SPARE_FRAMES = 80;
const NO_ARGUMENTS: unknown[] = [];
const NO_FRAMES: Site = { stack: "" };
const ENGINE_STACK = /^[^@\n]*@(?:.*:\d+:\d+|\[\w+ code\]|wasm-function\[\d+\]|)(?:\n|$)/;
const QUOTES_CODE = /\/\*[^ -~]|__tickloop| \(near '/;

/** The latest `throw` of something that is not an error, and so has no stack. Its place is one in a ModuleInterface. */
export const lastThrow = { value: undefined as unknown, id: "", line: 0, column: 0 };

class Traced extends Stamp {
  #trace: Trace | undefined;

  // An implicit constructor would spread its arguments, which is slower.
  constructor(target: object) {
    super(target);
  }

  static get(target: object): Trace | undefined {
    return #trace in target ? target.#trace : undefined;
  }

  static stamp(target: object, trace: Trace): void {
    const traced = #trace in target ? target : new Traced(target);
    traced.#trace = trace;
  }
}

export const traceOf = Traced.get;

const accessor = {
  __proto__: null,
  configurable: true,
  enumerable: false,
  get(this: unknown): unknown {
    for (let holder: object | null = Object(this); holder !== null; holder = getPrototypeOf(holder)) {
      const trace = traceOf(holder);
      if (trace !== undefined) return trace.isWritten ? trace.text : format.writeStack(holder, trace);
    }
    return undefined;
  },
  set(this: object, text: unknown): void {
    const trace = traceOf(this);
    if (trace === undefined) {
      defineHidden(this, "stack", text);
      return;
    }
    trace.isWritten = true;
    trace.text = text;
  },
} as PropertyDescriptor;

function traceAt(site: Site | undefined, limit: number): Trace {
  const awaiters = limit > 0 ? current.call?.awaiters() : undefined;
  return { site, awaiters, limit, context: current.context, blamed: undefined, isWritten: false, text: undefined };
}

/** What an error made here would have. */
export function captureTrace(): Trace {
  const limit = ScriptError.stackTraceLimit;
  if (typeof limit !== "number") return traceAt(undefined, 0);
  // The engine too writes an error's stack only when it is read.
  return traceAt(limit > 0 ? new EngineError() : NO_FRAMES, limit);
}

/** Gives the target its `stack`. Returns whether it took the property. */
export function attach(target: object, trace: Trace): boolean {
  Traced.stamp(target, trace);
  return defineProperty(target, "stack", accessor);
}

function setEngineLimit(frameCount: number | undefined): void {
  set(EngineError, "stackTraceLimit", frameCount);
}

function engineLimitFor(limit: unknown): number {
  return typeof limit === "number" && limit > 0 ? limit * 2 + SPARE_FRAMES : SPARE_FRAMES;
}

function withoutStack(Type: ErrorConstructor, args: unknown[], newTarget: unknown): Error {
  setEngineLimit(undefined);
  try {
    return construct(Type, args, newTarget as ErrorConstructor);
  } finally {
    setEngineLimit(engineLimitFor(ScriptError.stackTraceLimit));
  }
}

/** What `new Type(...args)` would give, but with V8's `stack` and none of the engine's own properties. */
export function createError(Type: ErrorConstructor, args: unknown[], newTarget: unknown): Error {
  // These take a message and options, which are added here so that, as in V8, `stack` is the first property.
  const isPlain = Type.length === 1;
  const error = withoutStack(Type, isPlain ? NO_ARGUMENTS : args, newTarget);
  attach(error, captureTrace());
  if (!isPlain) return error;

  const { 0: message, 1: options } = args as [unknown, ErrorOptions];
  if (message !== undefined) defineHidden(error, "message", `${message}`);
  if (Object(options) === options && "cause" in options) defineHidden(error, "cause", options.cause);
  return error;
}

/** Gives an error that the engine has thrown the form of any other. Any other value is left alone. */
export function adoptEngineError<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || traceOf(value) !== undefined || !isError(value)) return value;
  const stack: unknown = getOwnPropertyDescriptor(value, "stack")?.value ?? "";
  // Otherwise code that is not translated has caught it first, and given it a stack.
  if (typeof stack !== "string" || (stack !== "" && regExpExec(ENGINE_STACK, stack) === null)) return value;

  const message: unknown = getOwnPropertyDescriptor(value, "message")?.value;
  if (typeof message === "string" && regExpExec(QUOTES_CODE, message))
    set(value, "message", marks.originalMessage(message));
  const limit = ScriptError.stackTraceLimit;
  attach(value, traceAt({ stack }, typeof limit === "number" ? limit : 0));
  if (stack !== "") {
    deleteProperty(value, "sourceURL");
    deleteProperty(value, "column");
    deleteProperty(value, "line");
  }
  // Promise.any() makes such an error out of others that nothing has caught.
  const errors: unknown = getOwnPropertyDescriptor(value, "errors")?.value;
  for (let index = 0; isArray(errors) && index < errors.length; index++) adoptEngineError(errors[index]);
  return value;
}

/**
 * An instance of `Class` that shares the frames of `trace`, which costs less than capturing them again. The class's own
 * constructor does not run.
 */
export function errorWithFramesOf(trace: Trace, Class: unknown, args: [message: string]): Error {
  const error = withoutStack(EngineError, args, Class);
  attach(error, traceAt(trace.site, trace.limit));
  return error;
}

/** The frames beneath the innermost call to `above`. `depth` counts the engine's, those of built-ins included. */
export function captureSite(above?: unknown, depth = SPARE_FRAMES): Site {
  const site: Site = {};
  setEngineLimit(depth);
  try {
    captureInEngine(site, above as undefined);
  } finally {
    setEngineLimit(engineLimitFor(ScriptError.stackTraceLimit));
  }
  return site;
}

/** The user's frames, innermost first. */
export function resolveSite(site: Site): Frame[] {
  return frames.parseFrames(site.stack ?? "") ?? [];
}

/** The user's frames beneath the innermost call to `above`, and then the callers that await. */
export function currentFrames(above: unknown, limit: number): Frame[] {
  return format.framesOf(captureSite(above, engineLimitFor(limit)), current.call?.awaiters());
}

/** Puts a place in the source `id` at the top of a new error's stack, unless that has been done. */
export function blame(error: Error, id: string, position: Position): Error {
  const trace = traceOf(adoptEngineError(error));
  if (trace !== undefined && !trace.isWritten) trace.blamed ??= frames.frameAt(id, position);
  return error;
}

export function captureStackTrace(target: object, above?: unknown): void {
  if (Object(target) !== target) throw new TypeError("Invalid argument");
  adoptEngineError(target);
  const limit = ScriptError.stackTraceLimit;
  const hasLimit = typeof limit === "number";
  const site = hasLimit ? captureSite(above, engineLimitFor(limit)) : undefined;
  if (!attach(target, traceAt(site, hasLimit ? limit : 0)))
    throw new TypeError("Cannot define property stack, object is not extensible");
}
