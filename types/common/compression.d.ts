// gzip, deflate and brotli.

type CompressionFormat = "brotli" | "deflate" | "deflate-raw" | "gzip";

declare class CompressionStream {
  constructor(format: CompressionFormat);
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<BufferSource>;
}

declare class DecompressionStream {
  constructor(format: CompressionFormat);
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<BufferSource>;
}

declare module "node:zlib" {
  import type { Transform, TransformOptions } from "node:stream";

  interface CommonOptions extends Omit<TransformOptions, "flush"> {
    chunkSize?: number;
    flush?: number;
    finishFlush?: number;
    /** For the forms that give a whole buffer. */
    maxOutputLength?: number;
    rejectGarbageAfterEnd?: boolean;
  }

  interface ZlibOptions extends CommonOptions {
    dictionary?: BufferSource;
    level?: number;
    memLevel?: number;
    strategy?: number;
    windowBits?: number;
  }

  interface BrotliOptions extends CommonOptions {
    params?: Record<number, number | boolean>;
  }

  interface Codec extends Transform {
    /** How much input it has used. */
    readonly bytesWritten: number;
    close(callback?: () => void): void;
    flush(callback?: () => void): void;
    flush(kind: number, callback?: () => void): void;
    reset(): void;
  }

  interface Zlib extends Codec {
    params(level: number, strategy: number, callback: () => void): void;
  }

  type Callback = (error: Error | null, result: Buffer) => void;
  type Convert<Options> = {
    (input: string | BufferSource, callback: Callback): void;
    (input: string | BufferSource, options: Options, callback: Callback): void;
  };
  type ConvertSync<Options> = (input: string | BufferSource, options?: Options) => Buffer;

  const codes: Readonly<Record<string, string | number>>;
  const constants: Readonly<Record<string, number>>;
  function crc32(data: string | ArrayBufferView, before?: number): number;

  type BrotliCompress = Codec;
  const BrotliCompress: new (options?: BrotliOptions) => BrotliCompress;
  function createBrotliCompress(options?: BrotliOptions): BrotliCompress;
  const brotliCompress: Convert<BrotliOptions>;
  const brotliCompressSync: ConvertSync<BrotliOptions>;

  type BrotliDecompress = Codec;
  const BrotliDecompress: new (options?: BrotliOptions) => BrotliDecompress;
  function createBrotliDecompress(options?: BrotliOptions): BrotliDecompress;
  const brotliDecompress: Convert<BrotliOptions>;
  const brotliDecompressSync: ConvertSync<BrotliOptions>;

  type Deflate = Zlib;
  const Deflate: new (options?: ZlibOptions) => Deflate;
  function createDeflate(options?: ZlibOptions): Deflate;
  const deflate: Convert<ZlibOptions>;
  const deflateSync: ConvertSync<ZlibOptions>;

  type DeflateRaw = Zlib;
  const DeflateRaw: new (options?: ZlibOptions) => DeflateRaw;
  function createDeflateRaw(options?: ZlibOptions): DeflateRaw;
  const deflateRaw: Convert<ZlibOptions>;
  const deflateRawSync: ConvertSync<ZlibOptions>;

  type Gunzip = Zlib;
  const Gunzip: new (options?: ZlibOptions) => Gunzip;
  function createGunzip(options?: ZlibOptions): Gunzip;
  const gunzip: Convert<ZlibOptions>;
  const gunzipSync: ConvertSync<ZlibOptions>;

  type Gzip = Zlib;
  const Gzip: new (options?: ZlibOptions) => Gzip;
  function createGzip(options?: ZlibOptions): Gzip;
  const gzip: Convert<ZlibOptions>;
  const gzipSync: ConvertSync<ZlibOptions>;

  type Inflate = Zlib;
  const Inflate: new (options?: ZlibOptions) => Inflate;
  function createInflate(options?: ZlibOptions): Inflate;
  const inflate: Convert<ZlibOptions>;
  const inflateSync: ConvertSync<ZlibOptions>;

  type InflateRaw = Zlib;
  const InflateRaw: new (options?: ZlibOptions) => InflateRaw;
  function createInflateRaw(options?: ZlibOptions): InflateRaw;
  const inflateRaw: Convert<ZlibOptions>;
  const inflateRawSync: ConvertSync<ZlibOptions>;

  type Unzip = Zlib;
  const Unzip: new (options?: ZlibOptions) => Unzip;
  function createUnzip(options?: ZlibOptions): Unzip;
  const unzip: Convert<ZlibOptions>;
  const unzipSync: ConvertSync<ZlibOptions>;
}
