// What an unhandled rejection does, in each of Node's modes.
import { hasOwn } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import type { Rejection } from "../loop/rejections.ts";
import { callGuarded } from "../loop/ticks.ts";
import { emit, state } from "./lifecycle.ts";
import { reportUncaught } from "./uncaught.ts";
import defer * as warnings from "./warnings.ts";

const ORIGIN_HINT =
  "This error originated either by throwing inside of an async function without a catch block, " +
  "or by rejecting a promise which was not handled with .catch().";

class UnhandledPromiseRejection extends Error {
  code = "ERR_UNHANDLED_REJECTION";
  override name = "UnhandledPromiseRejection";

  constructor(reason: unknown) {
    super(`${ORIGIN_HINT} The promise rejected with the reason "${show(reason)}".`);
  }
}

function isErrorLike(reason: unknown): reason is Error {
  return typeof reason === "object" && reason !== null && (hasOwn(reason, "stack") || reason instanceof Error);
}

/** A reason in a few words, which must not fail whatever the reason is. */
function show(reason: unknown): string {
  try {
    if (isErrorLike(reason)) return `${reason.stack}`;
    return typeof reason === "object" && reason !== null ? `#<${reason.constructor.name}>` : String(reason);
  } catch {
    return "[object Object]";
  }
}

function raise({ reason }: Rejection): void {
  reportUncaught(isErrorLike(reason) ? reason : new UnhandledPromiseRejection(reason), "unhandledRejection");
}

function warn({ reason, id }: Rejection): void {
  const advice = "To end the process on an unhandled rejection, use `--unhandled-rejections=strict`.";
  const name = "UnhandledPromiseRejectionWarning";
  warnings.emitWarning(show(reason), name);
  warnings.emitWarning(`Unhandled promise rejection. ${ORIGIN_HINT} ${advice} (rejection id: ${id})`, name);
}

function applyMode(rejection: Rejection): void {
  const mode = settings.unhandledRejections;
  if (mode === "strict") raise(rejection);
  const wasHeard = emit("unhandledRejection", rejection.reason, rejection.promise);
  if (mode === "none" || (wasHeard && mode !== "warn")) return;
  if (mode === "throw") raise(rejection);
  else warn(rejection);
  if (mode === "warn-with-error-code") state.exitCode = 1;
}

function announceHandled({ promise, id }: Rejection): void {
  if (emit("rejectionHandled", promise)) return;
  const message = `Promise rejection was handled asynchronously (rejection id: ${id})`;
  warnings.emitWarning(message, "PromiseRejectionHandledWarning");
}

export function reportUnhandled(rejection: Rejection): void {
  callGuarded(applyMode, undefined, [rejection]);
}

export function reportHandled(rejection: Rejection): void {
  callGuarded(announceHandled, undefined, [rejection]);
}
