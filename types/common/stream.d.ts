declare module "node:stream" {
  import { EventEmitter } from "node:events";

  type Done = (error?: Error | null) => void;

  interface StreamOptions<Self> {
    highWaterMark?: number;
    objectMode?: boolean;
    autoDestroy?: boolean;
    signal?: AbortSignal;
    construct?(this: Self, done: Done): void;
    destroy?(this: Self, error: Error | null, done: Done): void;
  }

  interface ReadableOptions<Self = Readable> extends StreamOptions<Self> {
    encoding?: BufferEncoding;
    read?(this: Self, size: number): void;
  }

  interface WritableOptions<Self = Writable> extends StreamOptions<Self> {
    decodeStrings?: boolean;
    write?(this: Self, chunk: any, encoding: BufferEncoding, done: Done): void;
    final?(this: Self, done: Done): void;
  }

  interface DuplexOptions<Self = Duplex> extends ReadableOptions<Self>, WritableOptions<Self> {
    allowHalfOpen?: boolean;
  }

  type TransformCallback = (error?: Error | null, chunk?: unknown) => void;

  interface TransformOptions extends DuplexOptions<Transform> {
    transform?(this: Transform, chunk: any, encoding: BufferEncoding, done: TransformCallback): void;
    flush?(this: Transform, done: TransformCallback): void;
  }

  class Stream extends EventEmitter {
    readonly destroyed: boolean;
    readonly closed: boolean;
    readonly errored: Error | null;
    destroy(error?: Error): this;
  }

  class Readable extends Stream {
    constructor(options?: ReadableOptions);
    static from(source: Iterable<unknown> | AsyncIterable<unknown>, options?: ReadableOptions): Readable;
    readonly readable: boolean;
    readonly readableEnded: boolean;
    readonly readableLength: number;
    _read(size: number): void;
    read(size?: number): any;
    push(chunk: unknown, encoding?: BufferEncoding): boolean;
    unshift(chunk: unknown, encoding?: BufferEncoding): void;
    setEncoding(encoding: BufferEncoding): this;
    pause(): this;
    resume(): this;
    isPaused(): boolean;
    pipe<Target extends Writable>(target: Target, options?: { end?: boolean }): Target;
    unpipe(target?: Writable): this;
    toArray(options?: { signal?: AbortSignal }): Promise<any[]>;
    iterator(options?: { destroyOnReturn?: boolean }): AsyncIterableIterator<any>;
    [Symbol.asyncIterator](): AsyncIterableIterator<any>;
  }

  class Writable extends Stream {
    constructor(options?: WritableOptions);
    readonly writable: boolean;
    readonly writableEnded: boolean;
    readonly writableFinished: boolean;
    readonly writableLength: number;
    readonly writableNeedDrain: boolean;
    _write(chunk: any, encoding: BufferEncoding, done: Done): void;
    write(chunk: unknown, done?: Done): boolean;
    write(chunk: unknown, encoding: BufferEncoding, done?: Done): boolean;
    end(chunk?: unknown, done?: () => void): this;
    end(chunk: unknown, encoding: BufferEncoding, done?: () => void): this;
    cork(): void;
    uncork(): void;
  }

  interface Duplex extends Writable {}
  class Duplex extends Readable {
    constructor(options?: DuplexOptions);
    allowHalfOpen: boolean;
  }

  class Transform extends Duplex {
    constructor(options?: TransformOptions);
    _transform(chunk: any, encoding: BufferEncoding, done: TransformCallback): void;
  }

  class PassThrough extends Transform {}

  type Stage = Stream | Iterable<unknown> | AsyncIterable<unknown> | ((source: AsyncIterable<any>) => unknown);

  function pipeline(...stagesThenDone: [...Stage[], Done]): Stream;
  function finished(stream: Stream, done: Done): () => void;
  function addAbortSignal<Target extends Stream>(signal: AbortSignal, stream: Target): Target;
  const promises: typeof import("node:stream/promises");
}

declare module "node:stream/promises" {
  import type { Stage, Stream } from "node:stream";

  function pipeline(...stages: Stage[]): Promise<void>;
  function pipeline(...stagesThenOptions: [...Stage[], { signal?: AbortSignal; end?: boolean }]): Promise<void>;
  function finished(
    stream: Stream,
    options?: { signal?: AbortSignal; readable?: boolean; writable?: boolean },
  ): Promise<void>;
}
