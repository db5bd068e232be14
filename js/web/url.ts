// URL, over whatwg-url's parser. That loads with the first URL, so merely naming the class is cheap.
// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
import { quietlyCodedError } from "../core/internal/errors.ts";
import defer * as blobs from "./url/blobs.ts";
import defer * as standard from "./url/parser.ts";
import type { UrlRecord } from "./url/parser.ts";
import * as plain from "./url/plain.ts";
import { queryOf, URLSearchParams } from "./url/search-params.ts";
import {
  customInspect,
  defineInterface,
  exposeMembers,
  type InspectOptions,
  missingArguments,
  showFields,
  toUSVString,
} from "./webidl.ts";

export { URLSearchParams };

// biome-ignore format: a table
const SHOWN = [
  "href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search",
  "searchParams", "hash",
] as const;

function tryParse(input: unknown, base: unknown): UrlRecord | null {
  const text = toUSVString(input);
  const baseURL = base === undefined ? undefined : plain.parseUrl(toUSVString(base));
  return baseURL === null ? null : plain.parseUrl(text, baseURL);
}

function mustParse(input: string, base?: string): UrlRecord {
  const record = tryParse(input, base);
  if (record !== null) return record;
  const error = quietlyCodedError(TypeError, "ERR_INVALID_URL", "Invalid URL");
  throw Object.assign(error, base === undefined ? { input } : { input, base });
}

export class URL {
  #stored: UrlRecord;
  #searchParams: URLSearchParams | undefined;

  constructor(url: string | URL, base: string | URL | undefined = undefined) {
    if (arguments.length === 0) throw missingArguments("url");
    this.#stored = mustParse(`${url}`, base === undefined ? undefined : `${base}`);
  }

  static parse(url: string | URL, base: string | URL | undefined = undefined): URL | null {
    if (arguments.length === 0) throw missingArguments("url");
    const record = tryParse(url, base);
    return record === null ? null : new URL(standard.parser.serializeURL(record));
  }

  static canParse(url: string | URL, base: string | URL | undefined = undefined): boolean {
    if (arguments.length === 0) throw missingArguments("url");
    return tryParse(url, base) !== null;
  }

  static createObjectURL(blob: unknown): string {
    return blobs.register(blob);
  }

  static revokeObjectURL(url: unknown): void {
    if (arguments.length === 0) throw missingArguments("url");
    blobs.revoke(url);
  }

  /** With any changes that were made through `searchParams`. Only what involves the query need pay for that. */
  get #record(): UrlRecord {
    const query = this.#searchParams && queryOf(this.#searchParams);
    if (query?.isChanged) {
      this.#stored.query = query.serialize() || null;
      query.isChanged = false;
    }
    return this.#stored;
  }

  /** Runs the parser over one component. As the standard has it, what does not parse is ignored. */
  #reparse(text: string, stateOverride: string): void {
    standard.parser.basicURLParse(text, { url: this.#stored, stateOverride });
  }

  #refreshSearchParams(): void {
    if (this.#searchParams !== undefined) queryOf(this.#searchParams).parse(this.#record.query ?? "");
  }

  get #hasAuthority(): boolean {
    return !standard.parser.cannotHaveAUsernamePasswordPort(this.#stored);
  }

  get #hasSegments(): boolean {
    return !standard.parser.hasAnOpaquePath(this.#stored);
  }

  toString(): string {
    return standard.parser.serializeURL(this.#record);
  }

  get href(): string {
    return standard.parser.serializeURL(this.#record);
  }

  set href(value: string) {
    Object.assign(this.#record, mustParse(`${value}`));
    this.#refreshSearchParams();
  }

  get origin(): string {
    return standard.parser.serializeURLOrigin(this.#stored);
  }

  get protocol(): string {
    return `${this.#stored.scheme}:`;
  }

  set protocol(value: string) {
    this.#reparse(`${toUSVString(value)}:`, "scheme start");
  }

  get username(): string {
    return this.#stored.username;
  }

  set username(value: string) {
    const text = toUSVString(value);
    if (this.#hasAuthority) standard.parser.setTheUsername(this.#stored, text);
  }

  get password(): string {
    return this.#stored.password;
  }

  set password(value: string) {
    const text = toUSVString(value);
    if (this.#hasAuthority) standard.parser.setThePassword(this.#stored, text);
  }

  get host(): string {
    const { host, port } = this.#stored;
    if (host === null) return "";
    return standard.parser.serializeHost(host) + (port === null ? "" : `:${port}`);
  }

  set host(value: string) {
    const text = toUSVString(value);
    if (this.#hasSegments) this.#reparse(text, "host");
  }

  get hostname(): string {
    const { host } = this.#stored;
    return host === null ? "" : standard.parser.serializeHost(host);
  }

  set hostname(value: string) {
    const text = toUSVString(value);
    if (this.#hasSegments) this.#reparse(text, "hostname");
  }

  get port(): string {
    return `${this.#stored.port ?? ""}`;
  }

  set port(value: string) {
    const text = toUSVString(value);
    if (!this.#hasAuthority) return;
    if (text === "") this.#stored.port = null;
    else this.#reparse(text, "port");
  }

  get pathname(): string {
    return standard.parser.serializePath(this.#stored);
  }

  set pathname(value: string) {
    const text = toUSVString(value);
    if (this.#hasSegments) plain.setPath(this.#stored, text);
  }

  get search(): string {
    const { query } = this.#record;
    return query ? `?${query}` : "";
  }

  set search(value: string) {
    const text = toUSVString(value);
    if (text === "") this.#record.query = null;
    else plain.setQuery(this.#record, text.replace(/^\?/, ""));
    this.#refreshSearchParams();
  }

  get searchParams(): URLSearchParams {
    if (this.#searchParams === undefined) {
      this.#searchParams = new URLSearchParams();
      this.#refreshSearchParams();
    }
    return this.#searchParams;
  }

  get hash(): string {
    const { fragment } = this.#stored;
    return fragment ? `#${fragment}` : "";
  }

  set hash(value: string) {
    const text = toUSVString(value);
    this.#stored.fragment = text === "" ? null : "";
    if (text !== "") this.#reparse(text.replace(/^#/, ""), "fragment");
  }

  toJSON(): string {
    return standard.parser.serializeURL(this.#record);
  }

  [customInspect](depth: number, options: InspectOptions): string | this {
    if (depth < 0) return this;
    return showFields(this, Object.fromEntries(SHOWN.map((name) => [name, this[name]])), options);
  }
}
defineInterface(URL, "URL");
exposeMembers(URL);
