type BufferEncoding =
  "utf8" | "utf-8" | "utf16le" | "ucs2" | "latin1" | "binary" | "ascii" | "hex" | `base64${"" | "url"}`;

declare namespace NodeJS {
  type IntegerKind = "Int" | "UInt" | "Uint";
  type IntegerFormat = `${IntegerKind}${"8" | `${16 | 32}${"LE" | "BE"}`}`;
  type NumberFormat = IntegerFormat | `${"Float" | "Double"}${"LE" | "BE"}`;
  type BigIntFormat = `Big${IntegerKind}64${"LE" | "BE"}`;
  type SizedFormat = `${IntegerKind}${"LE" | "BE"}`;
  type BufferAccessors = Record<`read${NumberFormat}`, (offset?: number) => number> &
    Record<`write${NumberFormat}`, (value: number, offset?: number) => number> &
    Record<`read${SizedFormat}`, (offset: number, byteLength: number) => number> &
    Record<`write${SizedFormat}`, (value: number, offset: number, byteLength: number) => number> &
    Record<`read${BigIntFormat}`, (offset?: number) => bigint> &
    Record<`write${BigIntFormat}`, (value: bigint, offset?: number) => number>;
}

interface Buffer extends Uint8Array<ArrayBuffer>, NodeJS.BufferAccessors {
  toString(encoding?: BufferEncoding, start?: number, end?: number): string;
  toJSON(): { type: "Buffer"; data: number[] };
  write(text: string, encoding?: BufferEncoding): number;
  write(text: string, offset?: number, encoding?: BufferEncoding): number;
  write(text: string, offset: number, length: number, encoding?: BufferEncoding): number;
  subarray(start?: number, end?: number): Buffer;
  /** Unlike that of other typed arrays, it makes no copy. */
  slice(start?: number, end?: number): Buffer;
  swap16(): this;
  swap32(): this;
  swap64(): this;
  copy(target: Uint8Array, targetStart?: number, start?: number, end?: number): number;
  fill(value: string | number | Uint8Array, start?: number, end?: number): this;
  equals(other: Uint8Array): boolean;
  compare(other: Uint8Array): -1 | 0 | 1;
  includes(value: string | number | Uint8Array, start?: number): boolean;
  indexOf(value: string | number | Uint8Array, start?: number): number;
  lastIndexOf(value: string | number | Uint8Array, start?: number): number;
}

declare var Buffer: {
  readonly prototype: Buffer;
  from(text: string, encoding?: BufferEncoding): Buffer;
  from(bytes: ArrayLike<number> | ArrayBuffer, offset?: number, length?: number): Buffer;
  alloc(size: number, fill?: string | number | Uint8Array): Buffer;
  /** These two fill it with zeros too. */
  allocUnsafe(size: number): Buffer;
  allocUnsafeSlow(size: number): Buffer;
  copyBytesFrom(view: ArrayBufferView, offset?: number, length?: number): Buffer;
  concat(parts: readonly Uint8Array[], totalLength?: number): Buffer;
  compare(left: Uint8Array, right: Uint8Array): -1 | 0 | 1;
  byteLength(value: string | Uint8Array, encoding?: BufferEncoding): number;
  isBuffer(value: unknown): value is Buffer;
  isEncoding(name: string): name is BufferEncoding;
};

declare class TextEncoder {
  readonly encoding: "utf-8";
  encode(text?: string): Uint8Array<ArrayBuffer>;
  encodeInto(text: string, target: Uint8Array): { read: number; written: number };
}

declare class TextDecoder {
  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  decode(bytes?: ArrayBuffer | ArrayBufferView, options?: { stream?: boolean }): string;
}

type BlobPart = string | Blob | ArrayBuffer | ArrayBufferView;

declare class Blob {
  constructor(parts?: Iterable<BlobPart>, options?: { type?: string; endings?: "transparent" | "native" });
  readonly size: number;
  readonly type: string;
  slice(start?: number, end?: number, type?: string): Blob;
  arrayBuffer(): Promise<ArrayBuffer>;
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
  text(): Promise<string>;
  stream(): ReadableStream<Uint8Array>;
  textStream(): ReadableStream<string>;
}

declare class File extends Blob {
  constructor(
    parts: Iterable<BlobPart>,
    name: string,
    options?: { type?: string; endings?: "transparent" | "native"; lastModified?: number },
  );
  readonly name: string;
  readonly lastModified: number;
}

declare class URL {
  constructor(url: string | URL, base?: string | URL);
  static canParse(url: string, base?: string): boolean;
  static createObjectURL(blob: Blob): string;
  static revokeObjectURL(url: string): void;
  static parse(url: string, base?: string): URL | null;
  href: string;
  readonly origin: string;
  protocol: string;
  username: string;
  password: string;
  host: string;
  hostname: string;
  port: string;
  pathname: string;
  search: string;
  readonly searchParams: URLSearchParams;
  hash: string;
  toJSON(): string;
}

declare class URLSearchParams {
  constructor(init?: string | Record<string, string> | Iterable<readonly [string, string]>);
  readonly size: number;
  append(name: string, value: string): void;
  delete(name: string, value?: string): void;
  get(name: string): string | null;
  getAll(name: string): string[];
  has(name: string, value?: string): boolean;
  set(name: string, value: string): void;
  sort(): void;
  forEach(visit: (value: string, name: string) => void): void;
  keys(): IterableIterator<string>;
  values(): IterableIterator<string>;
  entries(): IterableIterator<[string, string]>;
  [Symbol.iterator](): IterableIterator<[string, string]>;
}

declare function atob(base64: string): string;
declare function btoa(latin1: string): string;
declare function structuredClone<Value>(value: Value, options?: { transfer?: ArrayBuffer[] }): Value;

declare module "node:buffer" {
  export import Blob = globalThis.Blob;
  export import Buffer = globalThis.Buffer;
  export import File = globalThis.File;
  export import atob = globalThis.atob;
  export import btoa = globalThis.btoa;
  export const constants: Readonly<Record<"MAX_LENGTH" | "MAX_STRING_LENGTH", number>>;
  export function resolveObjectURL(url: string): Blob | undefined;
  export function isUtf8(bytes: ArrayBuffer | ArrayBufferView): boolean;
  export function isAscii(bytes: ArrayBuffer | ArrayBufferView): boolean;
}

declare module "node:string_decoder" {
  class StringDecoder {
    constructor(encoding?: BufferEncoding);
    write(bytes: Uint8Array): string;
    end(bytes?: Uint8Array): string;
  }
}

declare module "node:url" {
  export import URL = globalThis.URL;
  export import URLSearchParams = globalThis.URLSearchParams;
  export function fileURLToPath(url: string | URL): string;
  export function pathToFileURL(path: string): URL;
  export function domainToASCII(domain: string): string;
}
