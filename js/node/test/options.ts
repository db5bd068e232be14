// The arguments of test(), suite() and the hooks.
import { current } from "../../core/async/current.ts";
import { invalidArgType, invalidArgValue, outOfRange } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateInteger, validateNumber, validateString } from "../../core/internal/validate.ts";
import { MAX_DELAY } from "../../core/timers/delay.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import type { Body, Callable } from "./step.ts";

export interface Expectation {
  readonly label: string;
  /** Anything that assert.throws() takes. */
  readonly match?: unknown;
}

export interface Declaration extends Callable {
  readonly name: string;
  readonly skip: string | undefined;
  readonly todo: string | undefined;
  readonly expectFailure: Expectation | undefined;
  readonly only: boolean;
  readonly concurrency: number | undefined;
  readonly plan: unknown;
  readonly tags: string[];
}

export type Given = Record<string, unknown>;

const UINT32_MAX = 2 ** 32 - 1;

export function validateDuration(value: unknown, name: string): asserts value is number {
  validateNumber(value, name);
  if (!(value >= 0 && value <= MAX_DELAY)) throw outOfRange(name, `>= 0 && <= ${MAX_DELAY}`, value);
}

export function readCallable(body: unknown, given: unknown): Callable {
  const { timeout, signal } = (typeof given === "object" && given !== null ? given : {}) as Given;
  if (timeout !== undefined && timeout !== null && timeout !== Number.POSITIVE_INFINITY) {
    validateDuration(timeout, "options.timeout");
  }
  validateAbortSignal(signal, "options.signal");
  return {
    body: typeof body === "function" ? (body as Body) : () => {},
    timeout: (timeout ?? undefined) as number | undefined,
    signal: signal as SignalLike | undefined,
    context: current.context,
  };
}

/** An option that is a reason, or else true or false. */
function readReason(value: unknown): string | undefined {
  if (value === undefined || value === false) return undefined;
  return typeof value === "string" ? value : value ? "" : undefined;
}

function readConcurrency(value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === "boolean") return value ? Number.POSITIVE_INFINITY : 1;
  if (typeof value !== "number") throw invalidArgType("options.concurrency", "one of type boolean or number", value);
  validateInteger(value, "options.concurrency", 1, UINT32_MAX);
  return value;
}

function readExpectation(value: unknown): Expectation | undefined {
  if (!value) return undefined;
  if (Object(value) !== value) return { label: readReason(value) as string };
  if (Object.getPrototypeOf(value) !== Object.prototype) return { label: "", match: value };
  const keys = Object.keys(value);
  if (keys.length === 0) throw invalidArgValue("options.expectFailure", value, "must not be an empty object");
  if (keys.some((key) => key !== "label" && key !== "match")) return { label: "", match: value };
  const { label, match } = value as Given;
  return { label: readReason(label) ?? "", match };
}

function readTags(value: unknown): string[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw invalidArgType("options.tags", "an instance of Array", value);
  return value.map((tag, index) => {
    validateString(tag, `options.tags[${index}]`);
    return tag.toLowerCase();
  });
}

/** Each of the name, the options and the body may be left out. */
export function readDeclaration(args: unknown[], overrides: Given): Declaration {
  let [name, given, body] = args;
  if (typeof name === "function") [name, body] = [undefined, name];
  else if (typeof name === "object" && name !== null) [name, given, body] = [undefined, name, given];
  else if (typeof given === "function") [given, body] = [undefined, given];

  const options: Given = { ...(typeof given === "object" ? given : {}), ...overrides };
  const bodyName = typeof body === "function" ? body.name : "";
  return {
    ...readCallable(body, options),
    name: (typeof name === "string" && name) || bodyName || "<anonymous>",
    skip: readReason(options.skip),
    todo: readReason(options.todo),
    expectFailure: readExpectation(options.expectFailure),
    only: !!options.only,
    concurrency: readConcurrency(options.concurrency),
    plan: options.plan,
    tags: readTags(options.tags),
  };
}
