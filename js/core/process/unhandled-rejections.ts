// What an unhandled rejection does, in each of Node's modes.
import { Counter, counters } from "native:loop";
import { current, runInContext } from "../async/current.ts";
import defer * as stacks from "../errors/stack.ts";
import { hasOwn, isError, SafeMap, SafeSet } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import type { Rejection } from "../loop/rejections.ts";
import { callGuarded } from "../loop/ticks.ts";
import defer * as reasons from "./describe-reason.ts";
import { emit, state } from "./lifecycle.ts";
import { reportUncaught } from "./uncaught.ts";
import defer * as warnings from "./warnings.ts";

// Programs match on the text of these warnings, so it is Node's to the letter.
const ORIGIN_HINT =
  "This error originated either by throwing inside of an async function without a catch block, " +
  "or by rejecting a promise which was not handled with .catch().";
const ADVICE =
  "To terminate the node process on unhandled promise rejection, use the CLI flag `--unhandled-rejections=strict` " +
  "(see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode).";

class UnhandledPromiseRejection extends Error {
  code = "ERR_UNHANDLED_REJECTION";
  override name = "UnhandledPromiseRejection";

  constructor(reason: unknown) {
    super(`${ORIGIN_HINT} The promise rejected with the reason "${reasons.describeReason(reason)}".`);
  }
}

function isErrorLike(reason: unknown): reason is Error {
  return typeof reason === "object" && reason !== null && (isError(reason) || hasOwn(reason, "stack"));
}

function stackOf(reason: unknown): string | undefined {
  try {
    const stack = isErrorLike(reason) ? reason.stack : undefined;
    return typeof stack === "string" ? stack : undefined;
  } catch {
    return undefined;
  }
}

function namedWarning(name: string, message: string): Error & { id?: number } {
  const warning = new Error(message);
  warning.name = name;
  warning.stack = `${name}: ${message}`;
  return warning;
}

function raise({ reason }: Rejection): void {
  reportUncaught(isErrorLike(reason) ? reason : new UnhandledPromiseRejection(reason), "unhandledRejection");
}

function warn({ reason, id }: Rejection): void {
  const name = "UnhandledPromiseRejectionWarning";
  const stack = stackOf(reason);
  const origin = namedWarning(name, `Unhandled promise rejection. ${ORIGIN_HINT} ${ADVICE} (rejection id: ${id})`);
  if (stack !== undefined) origin.stack = stack;
  warnings.issueWarning(stack ?? reasons.describeReason(reason), name);
  warnings.issueWarning(origin);
}

/** The key that marks the context of a console's line, and so of the work that the line starts. */
const CONSOLE_LINE = {};
/** The number of the callback in which the last line began. */
let lineCallback: number | undefined;
/** What stacks call the lines. */
const lineNames = new SafeSet<string>();

/** Runs a line that a user has typed. A rejection that it leaves unhandled is shown, and does not end the script. */
export function runAsConsoleLine<Result>(name: string, line: () => Result): Result {
  lineNames.add(name);
  lineCallback = counters[Counter.CALLBACKS_RUN];
  return runInContext(new SafeMap(current.context).set(CONSOLE_LINE, true), line);
}

function isFromConsole({ reason }: Rejection): boolean {
  if (lineCallback === undefined) return false;
  if (lineCallback === counters[Counter.CALLBACKS_RUN] || current.context?.has(CONSOLE_LINE)) return true;
  // An error of the engine's may have no context, but its stack tells whether typed code led to it.
  const stack = stackOf(reason) ?? "";
  let isTyped = false;
  lineNames.forEach((name) => {
    isTyped ||= stack.includes(` (${name}:`) || stack.includes(` at ${name}:`);
  });
  return isTyped;
}

function showInConsole({ reason, promise }: Rejection): void {
  if (emit("unhandledRejection", reason, promise)) return;
  warnings.issueWarning(stackOf(reason) ?? reasons.describeReason(reason), "UnhandledPromiseRejectionWarning");
}

function applyMode(rejection: Rejection): void {
  const mode = settings.unhandledRejections;
  if ((mode === "raise" || mode === "strict") && isFromConsole(rejection)) {
    showInConsole(rejection);
    return;
  }
  if (mode === "strict") raise(rejection);
  const wasHeard = emit("unhandledRejection", rejection.reason, rejection.promise);
  if (mode === "none" || (wasHeard && mode !== "warn")) return;
  if (mode === "raise") raise(rejection);
  else warn(rejection);
  if (mode === "warn_with_error_code") state.exitCode = 1;
}

function announceHandled({ promise, id }: Rejection): void {
  if (emit("rejectionHandled", promise)) return;
  const message = `Promise rejection was handled asynchronously (rejection id: ${id})`;
  const warning = namedWarning("PromiseRejectionHandledWarning", message);
  warning.id = id;
  warnings.issueWarning(warning);
}

export function reportUnhandled(rejection: Rejection): void {
  // Nothing tells in which context a promise was rejected, but an error knows where it was made.
  const reason = stacks.adoptEngineError(rejection.reason);
  const context = isError(reason) ? stacks.traceOf(reason)?.context : undefined;
  runInContext(context, callGuarded, undefined, [applyMode, [rejection]]);
}

export function reportHandled(rejection: Rejection): void {
  callGuarded(announceHandled, [rejection]);
}
