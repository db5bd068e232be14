// util.MIMEType and util.MIMEParams, after the MIME Sniffing Standard.
import { codedError } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";

const NOT_TOKEN = /[^!#$%&'*+.^\w`|~-]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
/** A name, and a value that is quoted or bare. What follows a closing quote is ignored. */
const PARAMETER = /[\t\n\r ]*([^;=]*)(?:=(?:"((?:\\.?|[^"\\])*)[^;]*|([^;]*)))?(?:;|$)/sy;

function badSyntax(production: string, text: string, index = -1): Error {
  const place = index < 0 ? "" : ` at ${index}`;
  const message = `The MIME syntax for a ${production} in "${text}" is invalid${place}`;
  return codedError(TypeError, "ERR_INVALID_MIME_SYNTAX", message);
}

/** @param whole What the error quotes. */
function checkToken(production: string, token: string, whole = token): string {
  if (token === "" || NOT_TOKEN.test(token)) throw badSyntax(production, whole, token.search(NOT_TOKEN));
  return token;
}

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && "\t\n\r ".includes(text[end - 1])) end--;
  return text.slice(0, end);
}

function quoted(value: string): string {
  return value === "" || NOT_TOKEN.test(value) ? `"${value.replace(/["\\]/g, "\\$&")}"` : value;
}

export class MIMEParams {
  readonly #values = new Map<string, string>();

  delete(name: string): void {
    this.#values.delete(name);
  }

  get(name: string): string | null {
    return this.#values.get(name) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  set(name: string, value: string): void {
    const key = checkToken("parameter name", `${name}`);
    const text = `${value}`;
    if (NOT_QUOTABLE.test(text)) throw badSyntax("parameter value", text, text.search(NOT_QUOTABLE));
    this.#values.set(key, text);
  }

  *entries(): Iterator<[string, string]> {
    yield* this.#values;
  }

  *keys(): Iterator<string> {
    yield* this.#values.keys();
  }

  *values(): Iterator<string> {
    yield* this.#values.values();
  }

  toString(): string {
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(";");
  }

  toJSON(): string {
    return this.toString();
  }
}
defineHidden(MIMEParams.prototype, Symbol.iterator, MIMEParams.prototype.entries);

/** As the standard has it, a faulty or repeated parameter is skipped. */
function parseParameters(text: string): MIMEParams {
  const params = new MIMEParams();
  for (PARAMETER.lastIndex = 0; PARAMETER.lastIndex < text.length; ) {
    const [, written, inQuotes, bare = ""] = PARAMETER.exec(text) as (string | undefined)[];
    const name = written as string;
    const value = inQuotes?.replace(/\\(.)/gs, "$1") ?? (trimEnd(bare) || undefined);
    if (value === undefined || name === "" || NOT_TOKEN.test(name) || NOT_QUOTABLE.test(value)) continue;
    if (!params.has(name.toLowerCase())) params.set(name.toLowerCase(), value);
  }
  return params;
}

export class MIMEType {
  #type: string;
  #subtype: string;
  readonly #params: MIMEParams;

  constructor(input: unknown) {
    const text = `${input}`;
    const parts = /^[\t\n\r ]*([^/]*)(?:\/([^;]*);?(.*))?$/s.exec(text) as string[];
    this.#type = checkToken("type", parts[1], text).toLowerCase();
    if (parts[2] === undefined) throw badSyntax("type", text);
    this.#subtype = checkToken("subtype", trimEnd(parts[2]), text).toLowerCase();
    this.#params = parseParameters(trimEnd(parts[3]));
  }

  get type(): string {
    return this.#type;
  }

  set type(value: string) {
    this.#type = checkToken("type", `${value}`).toLowerCase();
  }

  get subtype(): string {
    return this.#subtype;
  }

  set subtype(value: string) {
    this.#subtype = checkToken("subtype", `${value}`).toLowerCase();
  }

  get essence(): string {
    return `${this.#type}/${this.#subtype}`;
  }

  get params(): MIMEParams {
    return this.#params;
  }

  toString(): string {
    const params = `${this.#params}`;
    return params === "" ? this.essence : `${this.essence};${params}`;
  }

  toJSON(): string {
    return this.toString();
  }
}
