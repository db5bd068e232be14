// biome-ignore-all lint/suspicious/noShadowRestrictedNames: node:querystring has an `escape` and an `unescape`
declare module "node:querystring" {
  type ParsedUrlQuery = Record<string, string | string[] | undefined>;
  type Scalar = string | number | bigint | boolean | null | undefined;

  function parse(
    text: string,
    separator?: string | null,
    equals?: string | null,
    options?: { maxKeys?: number; decodeURIComponent?(text: string): string },
  ): ParsedUrlQuery;
  function stringify(
    fields: Record<string, Scalar | readonly Scalar[]>,
    separator?: string | null,
    equals?: string | null,
    options?: { encodeURIComponent?(text: string): string },
  ): string;
  const decode: typeof parse;
  const encode: typeof stringify;
  const escape: (text: string) => string;
  const unescape: (text: string) => string;
}

declare module "node:url" {
  class Url {
    protocol: string | null;
    slashes: boolean | null;
    auth: string | null;
    host: string | null;
    port: string | null;
    hostname: string | null;
    hash: string | null;
    search: string | null;
    query: string | import("node:querystring").ParsedUrlQuery | null;
    pathname: string | null;
    path: string | null;
    href: string;
  }

  function parse(text: string, parseQueryString?: boolean, slashesDenoteHost?: boolean): Url;
  function resolve(base: string, reference: string): string;
  function format(
    url: URL,
    options?: { auth?: boolean; fragment?: boolean; search?: boolean; unicode?: boolean },
  ): string;
  function format(url: Partial<Url> | string): string;
  function domainToUnicode(domain: string): string;
  function urlToHttpOptions(url: URL): Record<string, string | number | undefined>;
}

declare module "node:util" {
  class MIMEParams {
    get(name: string): string | null;
    has(name: string): boolean;
    set(name: string, value: string): void;
    delete(name: string): void;
    keys(): IterableIterator<string>;
    values(): IterableIterator<string>;
    entries(): IterableIterator<[string, string]>;
    [Symbol.iterator](): IterableIterator<[string, string]>;
  }

  class MIMEType {
    constructor(input: string);
    type: string;
    subtype: string;
    readonly essence: string;
    readonly params: MIMEParams;
  }
}

declare module "node:path/win32" {
  const path: Omit<typeof import("node:path"), "delimiter" | "sep"> & { delimiter: ";"; sep: "\\" };
  export = path;
}

declare module "node:readline" {
  import { EventEmitter } from "node:events";

  type Done = (error?: Error | null) => void;
  type Completions = [candidates: string[], completed: string];

  interface Input {
    pause(): unknown;
    resume(): unknown;
  }

  interface Output {
    write(text: string): unknown;
  }

  interface Key {
    sequence?: string;
    name?: string;
    ctrl?: boolean;
    meta?: boolean;
    shift?: boolean;
  }

  interface ReadLineOptions<Completer> {
    input: Input;
    output?: Output;
    completer?: Completer;
    terminal?: boolean;
    prompt?: string;
    history?: string[];
    historySize?: number;
    removeHistoryDuplicates?: boolean;
    crlfDelay?: number;
    escapeCodeTimeout?: number;
    tabSize?: number;
    signal?: AbortSignal;
  }

  interface Reader extends EventEmitter, AsyncIterable<string>, Disposable {
    readonly terminal: boolean;
    line: string;
    cursor: number;
    getPrompt(): string;
    setPrompt(prompt: string): void;
    prompt(preserveCursor?: boolean): void;
    write(data: string | Uint8Array | null, key?: Key): void;
    getCursorPos(): { cols: number; rows: number };
    pause(): void;
    resume(): void;
    close(): void;
  }

  interface Interface extends Reader {
    question(query: string, callback: (answer: string) => void): void;
    question(query: string, options: { signal?: AbortSignal }, callback: (answer: string) => void): void;
  }

  type Completer = (line: string, done: (error: Error | null, answer?: Completions) => void) => unknown;

  function createInterface(options: ReadLineOptions<Completer>): Interface;
  function createInterface(input: Input, output?: Output, completer?: Completer, terminal?: boolean): Interface;
  function emitKeypressEvents(stream: object, reader?: Reader): void;
  function clearLine(stream: Output, direction: -1 | 0 | 1, done?: Done): boolean;
  function clearScreenDown(stream: Output, done?: Done): boolean;
  function cursorTo(stream: Output, x: number, y?: number, done?: Done): boolean;
  function moveCursor(stream: Output, dx: number, dy: number, done?: Done): boolean;
  const promises: typeof import("node:readline/promises");
}

declare module "node:readline/promises" {
  import type { Completions, Input, Output, Reader, ReadLineOptions } from "node:readline";

  interface Interface extends Reader {
    question(query: string, options?: { signal?: AbortSignal }): Promise<string>;
  }

  class Readline {
    constructor(stream: Output, options?: { autoCommit?: boolean });
    clearLine(direction: -1 | 0 | 1): this;
    clearScreenDown(): this;
    cursorTo(x: number, y?: number): this;
    moveCursor(dx: number, dy: number): this;
    commit(): Promise<void>;
    rollback(): this;
  }

  function createInterface(options: ReadLineOptions<(line: string) => Completions | Promise<Completions>>): Interface;
  function createInterface(input: Input, output?: Output): Interface;
}
