// What web-streams-polyfill gets in the place of globals. tools/patches/ says how it gets here.
import { afterThisJob } from "../../core/loop/ticks.ts";
import defer * as aborting from "../abort.ts";
import defer * as exceptions from "../dom-exception.ts";
import defer * as errors from "./errors.ts";

export const queueMicrotask = afterThisJob;

// Functions, so that a program that only reads a stream loads none of these.

export function AbortController(): object {
  return new aborting.AbortController();
}

export function DOMException(message: string, name: string): object {
  return new exceptions.DOMException(message, name);
}

function typeError(message: string): Error {
  return errors.inNodeForm(TypeError, message);
}

function rangeError(message: string): Error {
  return errors.inNodeForm(RangeError, message);
}

export { rangeError as RangeError, typeError as TypeError };
