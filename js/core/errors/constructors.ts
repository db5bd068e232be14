// Replaces Error and its kin with functions that make the same objects, but with V8's `stack`. The prototypes stay, so
// what the engine throws is an instance of these too.
import { replaceBuiltIn } from "../internal/disguise.ts";
import { replaceStandard } from "../internal/originals.ts";
import { defineHidden, defineProperty, setPrototypeOf } from "../internal/primordials.ts";
import { captureStackTrace, createError, visible } from "./stack.ts";

const USUAL_LIMIT = 10;
const NO_ARGUMENTS: unknown[] = [];

/** For the types that take a message and options. As in V8, `stack` is the first of the error's properties. */
function plainStandIn(Type: ErrorConstructor): object {
  return function standIn(message?: unknown, options?: { cause?: unknown }): Error {
    const error = createError(Type, NO_ARGUMENTS, new.target === standIn ? Type : (new.target ?? Type));
    if (message !== undefined) defineHidden(error, "message", `${message}`);
    if (Object(options) === options && "cause" in (options as object)) defineHidden(error, "cause", options?.cause);
    return error;
  };
}

function forwardingStandIn(Type: ErrorConstructor): object {
  return function (...args: unknown[]): Error {
    return createError(Type, args, new.target ?? Type);
  };
}

function replace(name: string, standInFor: (Type: ErrorConstructor) => object): object {
  const Type = (globalThis as unknown as Record<string, ErrorConstructor>)[name];
  const standIn = standInFor(Type);
  defineProperty(standIn, "length", { value: Type.length });
  defineProperty(standIn, "name", { value: name });
  defineProperty(standIn, "prototype", { value: Type.prototype, writable: false });
  Type.prototype.constructor = standIn as ErrorConstructor;
  if (name !== "Error") setPrototypeOf(standIn, visible.constructor);
  replaceBuiltIn(globalThis, name, standIn);
  return standIn;
}

const { isError } = Error;
// This is the one that built-ins call.
replaceStandard(Error, "captureStackTrace", captureStackTrace);
visible.constructor = replace("Error", plainStandIn) as ErrorConstructor;
defineHidden(visible.constructor, "captureStackTrace", captureStackTrace);
defineHidden(visible.constructor, "isError", isError);
visible.constructor.stackTraceLimit = USUAL_LIMIT;

replace("EvalError", plainStandIn);
replace("RangeError", plainStandIn);
replace("ReferenceError", plainStandIn);
replace("SyntaxError", plainStandIn);
replace("TypeError", plainStandIn);
replace("URIError", plainStandIn);
replace("AggregateError", forwardingStandIn);
replace("SuppressedError", forwardingStandIn);
