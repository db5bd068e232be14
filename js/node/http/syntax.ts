// What may be written in a head, so that no name or value can end its line.
import { invalidArgValue } from "../../core/internal/errors.ts";
import { validateBoolean, validateInteger } from "../../core/internal/validate.ts";
import defer * as errors from "./errors.ts";
import type { Leniency } from "./parser.ts";

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_FIELD_TEXT = /[^\t -~\x80-\xff]/;
const BREAKS_LINE = /[\0\r\n\u0100-\uffff]/;
const NOT_PATH = /[^!-\xff]/;

export const SAYS_CHUNKED = /\bchunked\b/i;

export function validateHeaderName(name: unknown, role = "Header name"): asserts name is string {
  if (typeof name !== "string" || !TOKEN.test(name)) throw errors.invalidToken(role, name);
}

export function isFieldText(value: unknown, isLenient = false): boolean {
  return !(isLenient ? BREAKS_LINE : NOT_FIELD_TEXT).test(value as string);
}

export function validateHeaderValue(name: string, value: unknown, isLenient = false): void {
  if (value === undefined) throw errors.missingValue(name);
  if (!isFieldText(value, isLenient)) throw errors.invalidCharacter("header content", name);
}

export function checkedPath(value: unknown): string {
  const path = String(value);
  if (NOT_PATH.test(path)) throw errors.unescapedPath();
  return path;
}

/** The options that a server and a client's request share, and that each keeps as its properties. */
export interface ParsingOptions {
  maxHeaderSize?: number;
  insecureHTTPParser?: boolean;
  httpValidation?: Leniency;
  joinDuplicateHeaders?: boolean;
}

export function copyParsingOptions(target: ParsingOptions, options: ParsingOptions): void {
  const { maxHeaderSize, insecureHTTPParser, httpValidation, joinDuplicateHeaders } = options;
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, "maxHeaderSize", 0);
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, "options.insecureHTTPParser");
  if (joinDuplicateHeaders !== undefined) validateBoolean(joinDuplicateHeaders, "options.joinDuplicateHeaders");
  if (httpValidation !== undefined) {
    const refuse = (reason: string) => invalidArgValue("options.httpValidation", httpValidation, reason);
    if (!["strict", "relaxed", "insecure"].includes(httpValidation)) {
      throw refuse("must be one of: 'strict', 'relaxed', 'insecure'");
    }
    if (insecureHTTPParser !== undefined) throw refuse("cannot be used together with options.insecureHTTPParser");
  }
  target.maxHeaderSize = maxHeaderSize;
  target.insecureHTTPParser = insecureHTTPParser;
  target.httpValidation = httpValidation;
  target.joinDuplicateHeaders = joinDuplicateHeaders;
}

export function leniencyOf(options: ParsingOptions | null | undefined): Leniency {
  return options?.httpValidation ?? (options?.insecureHTTPParser ? "insecure" : "strict");
}
