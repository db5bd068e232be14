// Messages for a program's developers: util.deprecate, util.debuglog and util.styleText.
import { invalidArgValue } from "../../core/internal/errors.ts";
import { apply, construct, setPrototypeOf } from "../../core/internal/primordials.ts";
import { type Callback, validateBoolean, validateFunction, validateString } from "../../core/internal/validate.ts";
import process from "../process.ts";
import { printLine, usesColour } from "../../core/process/output.ts";
import { issueWarning } from "../../core/process/warnings.ts";
import defer * as inspection from "./inspect.ts";

const warnedCodes = new Set<string>();

/** Warns at the first call, and only once for all the functions that share a code. */
export function deprecate(original: Callback, message: string, code?: string): Callback {
  validateFunction(original, "fn");
  if (code !== undefined) validateString(code, "code");
  let warned = false;

  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!warned && !(code !== undefined && warnedCodes.has(code))) issueWarning(message, "DeprecationWarning", code);
    warned = true;
    if (code !== undefined) warnedCodes.add(code);
    return new.target ? construct(original, args, new.target) : apply(original, this, args);
  }
  setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, "length", { value: original.length });
}

/** NODE_DEBUG lists sections, in any case, with commas between them and `*` for any text. */
function isDebugged(section: string): boolean {
  const patterns = process.env.NODE_DEBUG?.split(",") ?? [];
  const asRegExp = (pattern: string) => new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`, "i");
  return patterns.some((pattern) => asRegExp(pattern).test(section));
}

export function debuglog(section: string, onFirstUse?: (log: Callback) => void): Callback {
  const enabled = isDebugged(section);
  let isFirstUse = true;

  function log(...values: unknown[]): void {
    if (isFirstUse) {
      isFirstUse = false;
      if (typeof onFirstUse === "function") onFirstUse(log);
    }
    if (!enabled) return;
    const text = inspection.formatWithOptions({ colors: usesColour("error") }, ...values);
    printLine("error", `${section.toUpperCase()} ${process.pid}: ${text}`);
  }
  return Object.assign(log, { enabled });
}

interface StyleOptions {
  validateStream?: boolean;
  stream?: { isTTY?: boolean; fd?: number };
}

function takesColour(stream: StyleOptions["stream"]): boolean {
  if (stream === undefined || stream.fd === 1) return usesColour("log");
  return stream.fd === 2 ? usesColour("error") : stream.isTTY === true;
}

export function styleText(format: string | string[], text: string, options: StyleOptions = {}): string {
  const { validateStream = true, stream } = options;
  validateString(text, "text");
  validateBoolean(validateStream, "options.validateStream");
  const { colors } = inspection.inspect;
  let styled = text;
  for (const name of [format].flat().toReversed()) {
    if (name === "none") continue;
    const codes = colors[name];
    if (codes === undefined) {
      const known = Object.getOwnPropertyNames(colors).map((colour) => `'${colour}'`);
      throw invalidArgValue("format", name, `must be one of: ${known.join(", ")}`);
    }
    const [open, close] = codes.map((code) => `\x1b[${code}m`);
    // Text that is already styled would end this style early. Bold and dim share their end, so that one must stay.
    const resume = codes[1] === 22 ? close + open : open;
    styled = open + styled.replaceAll(close, (end, at) => (at + end.length < styled.length ? resume : end)) + close;
  }
  return validateStream && !takesColour(stream) ? text : styled;
}
