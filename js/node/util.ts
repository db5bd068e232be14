// Most scripts want one function of this module, so the larger parts load when they are first used.
import { invalidArgType } from "../core/internal/errors.ts";
import { defineHidden, defineLazy, isArray, setPrototypeOf } from "../core/internal/primordials.ts";
import defer * as callSites from "./util/call-sites.ts";
import defer * as debugging from "./util/debugging.ts";
import defer * as comparison from "./util/deep-equal.ts";
import defer * as inspection from "./util/inspect.ts";
import defer * as commandLines from "./util/parse-args.ts";
import defer * as envFiles from "./util/parse-env.ts";
import defer * as exitCodes from "./util/exit-codes.ts";
import defer * as mime from "./util/mime.ts";
import { callbackify, promisify } from "./util/promisify.ts";
import defer * as systemErrors from "./util/system-errors.ts";
import defer * as signals from "../web/abort.ts";
import defer * as aborts from "../web/abort-listener.ts";
import defer * as encoding from "../web/encoding.ts";
import defer * as types from "./util/types.ts";

/** Stays pending if `resource` is collected first. */
async function aborted(signal: unknown, resource: object): Promise<unknown> {
  signals.requireSignal(signal, "signal");
  if (Object(resource) !== resource) throw invalidArgType("resource", "of type object", resource);
  if (signal.aborted) return undefined;
  return await new Promise((resolve) => aborts.onAbortWeakly(signal, resource, resolve));
}

function inherits(subclass: { prototype: object }, base: { prototype: object }): void {
  if (subclass === undefined || subclass === null) throw invalidArgType("ctor", "of type function", subclass);
  if (base === undefined || base === null) throw invalidArgType("superCtor", "of type function", base);
  if (base.prototype === undefined) throw invalidArgType("superCtor.prototype", "of type object", undefined);
  defineHidden(subclass, "super_", base);
  setPrototypeOf(subclass.prototype, base.prototype);
}

function isDeepStrictEqual(left: unknown, right: unknown, skipPrototype?: boolean): boolean {
  return comparison.isDeepEqual(left, right, "strict", Boolean(skipPrototype));
}

function toUSVString(text: unknown): string {
  return `${text}`.toWellFormed();
}

/** Object.assign() by an older name, which packages still call. */
function _extend(target: object, source: unknown): object {
  return typeof source === "object" ? Object.assign(target, source) : target;
}

const util = { _extend, aborted, callbackify, inherits, isArray, isDeepStrictEqual, promisify, toUSVString };

const lazyMembers = {
  convertProcessSignalToExitCode: () => exitCodes.convertProcessSignalToExitCode,
  debug: () => debugging.debuglog,
  debuglog: () => debugging.debuglog,
  deprecate: () => debugging.deprecate,
  format: () => inspection.format,
  formatWithOptions: () => inspection.formatWithOptions,
  getCallSites: () => callSites.getCallSites,
  getSystemErrorMap: () => systemErrors.getSystemErrorMap,
  getSystemErrorMessage: () => systemErrors.getSystemErrorMessage,
  getSystemErrorName: () => systemErrors.getSystemErrorName,
  inspect: () => inspection.inspect,
  MIMEParams: () => mime.MIMEParams,
  MIMEType: () => mime.MIMEType,
  parseArgs: () => commandLines.parseArgs,
  parseEnv: () => envFiles.parseEnv,
  stripVTControlCharacters: () => inspection.stripVTControlCharacters,
  styleText: () => debugging.styleText,
  TextDecoder: () => encoding.TextDecoder,
  TextEncoder: () => encoding.TextEncoder,
  types: () => types.default,
};
for (const [name, make] of Object.entries(lazyMembers)) defineLazy(util, name, make, true);

export default util;
