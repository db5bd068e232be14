// Replaces the built-ins through which errors are made and rejections are caught. Every runtime runs this file, so it
// only forwards: stack.ts and rejections.ts tell why, and do the work.
//
// Error and its kin keep their prototypes, so what the engine throws is an instance of the replacements too.
import { replaceBuiltIn } from "../internal/disguise.ts";
import { replaceStandard } from "../internal/originals.ts";
import { apply, defineHidden, defineProperty, setPrototypeOf } from "../internal/primordials.ts";
import defer * as rejections from "./rejections.ts";
import defer * as stacks from "./stack.ts";

const USUAL_LIMIT = 10;

export const EngineError = Error;
export const { captureStackTrace: captureInEngine } = Error;
export const { allSettled: allSettledInEngine } = Promise;
const { catch: catchInEngine } = Promise.prototype;

function replaceType(name: string, base?: object): ErrorConstructor {
  const Type = (globalThis as unknown as Record<string, ErrorConstructor>)[name];
  function standIn(...args: unknown[]): Error {
    return stacks.createError(Type, args, new.target === standIn ? Type : (new.target ?? Type));
  }
  defineProperty(standIn, "length", { value: Type.length });
  defineProperty(standIn, "name", { value: name });
  defineProperty(standIn, "prototype", { value: Type.prototype, writable: false });
  Type.prototype.constructor = standIn;
  if (base !== undefined) setPrototypeOf(standIn, base);
  replaceBuiltIn(globalThis, name, standIn);
  return standIn as ErrorConstructor;
}

const methods = {
  captureStackTrace(target: object, above?: unknown): void {
    stacks.captureStackTrace(target, above);
  },
  catch(onRejected: unknown): unknown {
    return apply(catchInEngine, this, [rejections.adopting(onRejected)]);
  },
  allSettled(promises: unknown): unknown {
    return rejections.allSettled(this, promises);
  },
};

/** The Error that scripts see, on which they set stackTraceLimit and prepareStackTrace. */
export const ScriptError = replaceType("Error");
defineHidden(ScriptError, "captureStackTrace", methods.captureStackTrace);
defineHidden(ScriptError, "isError", Error.isError);
ScriptError.stackTraceLimit = USUAL_LIMIT;
// This is the one that built-ins call.
replaceStandard(EngineError, "captureStackTrace", methods.captureStackTrace);

const KINDS = ["Aggregate", "Eval", "Range", "Reference", "Suppressed", "Syntax", "Type", "URI"];
for (let index = 0; index < KINDS.length; index++) replaceType(`${KINDS[index]}Error`, ScriptError);

replaceBuiltIn(Promise.prototype, "catch", methods.catch);
replaceBuiltIn(Promise, "allSettled", methods.allSettled);
