// What an emitter does when something has gone wrong: errors, rejected listeners and leak warnings.
import { codedError, invalidArgType, outOfRange } from "../internal/errors.ts";
import { apply } from "../internal/primordials.ts";
import defer * as ticks from "../loop/ticks.ts";
import defer * as warnings from "../process/warnings.ts";
import { capturesRejections, type EventEmitter, type EventName, type Listener } from "./emitter.ts";

const inspection = builtin("node/util/inspect");

export const captureRejectionSymbol = Symbol.for("nodejs.rejection");

export function invalidLimit(name: string, limit: unknown): Error {
  return typeof limit === "number" ? outOfRange(name, ">= 0", limit) : invalidArgType(name, "of type number", limit);
}

/** Calls `emitter.method(...leading, ...args)` without the array iterator. */
export function emitWith(emitter: EventEmitter, method: Listener, leading: unknown[], args: unknown[]): void {
  for (let index = 0; index < args.length; index++) leading[leading.length] = args[index];
  apply(method, emitter, leading);
}

function describe(value: unknown): string {
  try {
    return inspection.inspect(value);
  } catch {
    return `${value}`;
  }
}

/** What to throw for an "error" event that nothing listens to. */
export function unhandledError(value: unknown): Error {
  if (value instanceof Error) return value;
  const error: Error & { context?: unknown } = codedError(
    Error,
    "ERR_UNHANDLED_ERROR",
    `Unhandled error. (${describe(value)})`,
  );
  error.context = value;
  return error;
}

function reportRejection(emitter: EventEmitter, reason: unknown, type: EventName, args: unknown[]): void {
  const handler = (emitter as { [captureRejectionSymbol]?: Listener })[captureRejectionSymbol];
  if (typeof handler === "function") {
    emitWith(emitter, handler, [reason, type], args);
    return;
  }
  // An "error" listener that rejects in its turn must not start an endless loop.
  const captured = emitter[capturesRejections];
  emitter[capturesRejections] = false;
  try {
    emitter.emit("error", reason);
  } finally {
    emitter[capturesRejections] = captured;
  }
}

export function captureRejection(emitter: EventEmitter, result: unknown, type: EventName, args: unknown[]): void {
  try {
    const { then } = result as PromiseLike<unknown>;
    if (typeof then !== "function") return;
    // From a tick, so that an error that nothing handles is an uncaught exception and not another rejection.
    const onRejected = (reason: unknown) => ticks.nextTick(reportRejection, emitter, reason, type, args);
    apply(then, result, [undefined, onRejected]);
  } catch (error) {
    emitter.emit("error", error);
  }
}

export function warnOfLeak(source: object, type: EventName, count: number, limit: number, isTarget = false): void {
  const warning = new Error(
    `Possible ${isTarget ? "EventTarget" : "EventEmitter"} memory leak detected. ` +
      `${count} ${String(type)} listeners added to ${inspection.inspect(source, { depth: -1 })}. ` +
      `MaxListeners is ${limit}. Use ${isTarget ? "events" : "emitter"}.setMaxListeners() to increase limit`,
  ) as Error & Record<string, unknown>;
  warning.name = "MaxListenersExceededWarning";
  warning[isTarget ? "target" : "emitter"] = source;
  warning.type = type;
  warning.count = count;
  warnings.issueWarning(warning);
}
