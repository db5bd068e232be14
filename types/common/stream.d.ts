declare module "node:stream" {
  import { EventEmitter } from "node:events";

  type Done = (error?: Error | null) => void;

  interface StreamOptions<Self> {
    highWaterMark?: number;
    objectMode?: boolean;
    autoDestroy?: boolean;
    emitClose?: boolean;
    defaultEncoding?: BufferEncoding;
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
    writev?(this: Self, writes: { chunk: any; encoding: BufferEncoding }[], done: Done): void;
    final?(this: Self, done: Done): void;
  }

  interface DuplexOptions<Self = Duplex> extends ReadableOptions<Self>, WritableOptions<Self> {
    allowHalfOpen?: boolean;
    readableObjectMode?: boolean;
    writableObjectMode?: boolean;
    readableHighWaterMark?: number;
    writableHighWaterMark?: number;
  }

  type TransformCallback = (error?: Error | null, chunk?: unknown) => void;

  interface TransformOptions extends DuplexOptions<Transform> {
    transform?(this: Transform, chunk: any, encoding: BufferEncoding, done: TransformCallback): void;
    flush?(this: Transform, done: TransformCallback): void;
  }

  interface Abortable {
    /** An abort ends the operator even while its source is idle. */
    signal?: AbortSignal;
  }

  interface OperatorOptions extends Abortable {
    concurrency?: number;
    highWaterMark?: number;
  }

  interface FinishedOptions extends Abortable {
    readable?: boolean;
    writable?: boolean;
    error?: boolean;
  }

  type Visitor<Result = unknown> = (chunk: any, options: { signal: AbortSignal }) => Result;
  type AnyStream = Stream | ReadableStream | WritableStream;

  class Stream extends EventEmitter {
    readonly destroyed: boolean;
    readonly closed: boolean;
    readonly errored: Error | null;
    destroy(error?: Error): this;
    _construct?(done: Done): void;
    _destroy(error: Error | null, done: Done): void;
    [Symbol.asyncDispose](): Promise<void>;
  }

  class Readable extends Stream {
    constructor(options?: ReadableOptions);
    static from(source: Iterable<unknown> | AsyncIterable<unknown>, options?: ReadableOptions): Readable;
    static fromWeb(stream: ReadableStream, options?: ReadableOptions): Readable;
    static toWeb(stream: Readable, options?: { strategy?: QueuingStrategy; type?: "bytes" }): ReadableStream;
    readonly readable: boolean;
    readonly readableAborted: boolean;
    readonly readableDidRead: boolean;
    readonly readableEncoding: BufferEncoding | null;
    readonly readableFlowing: boolean | null;
    readonly readableHighWaterMark: number;
    readonly readableObjectMode: boolean;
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
    compose(next: Stage, options?: Abortable): Duplex;
    map(visit: Visitor, options?: OperatorOptions): Readable;
    filter(test: Visitor, options?: OperatorOptions): Readable;
    flatMap(visit: Visitor, options?: OperatorOptions): Readable;
    drop(count: number, options?: Abortable): Readable;
    take(count: number, options?: Abortable): Readable;
    forEach(visit: Visitor, options?: OperatorOptions): Promise<void>;
    some(test: Visitor, options?: OperatorOptions): Promise<boolean>;
    every(test: Visitor, options?: OperatorOptions): Promise<boolean>;
    find(test: Visitor, options?: OperatorOptions): Promise<any>;
    reduce<Total = any>(
      reducer: (total: Total, chunk: any, options: { signal: AbortSignal }) => Total | Promise<Total>,
      initial?: Total,
      options?: Abortable,
    ): Promise<Total>;
    toArray(options?: Abortable): Promise<any[]>;
    iterator(options?: { destroyOnReturn?: boolean }): AsyncIterableIterator<any>;
    [Symbol.asyncIterator](): AsyncIterableIterator<any>;
  }

  class Writable extends Stream {
    constructor(options?: WritableOptions);
    static fromWeb(stream: WritableStream, options?: WritableOptions): Writable;
    static toWeb(stream: Writable): WritableStream;
    readonly writable: boolean;
    readonly writableAborted: boolean;
    readonly writableCorked: number;
    readonly writableHighWaterMark: number;
    readonly writableObjectMode: boolean;
    readonly writableEnded: boolean;
    readonly writableFinished: boolean;
    readonly writableLength: number;
    readonly writableNeedDrain: boolean;
    _write(chunk: any, encoding: BufferEncoding, done: Done): void;
    _writev?(writes: { chunk: any; encoding: BufferEncoding }[], done: Done): void;
    _final?(done: Done): void;
    setDefaultEncoding(encoding: BufferEncoding): this;
    write(chunk: unknown, done?: Done): boolean;
    write(chunk: unknown, encoding: BufferEncoding, done?: Done): boolean;
    end(chunk?: unknown, done?: () => void): this;
    end(chunk: unknown, encoding: BufferEncoding, done?: () => void): this;
    cork(): void;
    uncork(): void;
  }

  interface Duplex extends Readable, Writable {}
  class Duplex extends Stream {
    constructor(options?: DuplexOptions);
    static from(source: Stage | Blob | Promise<unknown> | { readable?: Readable; writable?: Writable }): Duplex;
    static fromWeb(pair: ReadableWritablePair, options?: DuplexOptions): Duplex;
    static toWeb(stream: Duplex, options?: { readableType?: "bytes" }): ReadableWritablePair;
    allowHalfOpen: boolean;
  }

  class Transform extends Duplex {
    constructor(options?: TransformOptions);
    _transform(chunk: any, encoding: BufferEncoding, done: TransformCallback): void;
    _flush?(done: TransformCallback): void;
  }

  class PassThrough extends Transform {}

  type Stage =
    | AnyStream
    | ReadableWritablePair
    | Iterable<unknown>
    | AsyncIterable<unknown>
    | ((source: AsyncIterable<any>, options: { signal: AbortSignal }) => unknown);

  function pipeline(...stagesThenDone: [...Stage[], Done]): Stream;
  function compose(...stages: Stage[]): Duplex;
  function duplexPair(options?: DuplexOptions): [Duplex, Duplex];
  function finished(stream: AnyStream, done: Done): () => void;
  function finished(stream: AnyStream, options: FinishedOptions, done: Done): () => void;
  function addAbortSignal<Target extends AnyStream>(signal: AbortSignal, stream: Target): Target;
  function isReadable(stream: AnyStream): boolean | null;
  function isWritable(stream: AnyStream): boolean | null;
  function isErrored(stream: AnyStream): boolean;
  function isDisturbed(stream: Readable | ReadableStream): boolean;
  function getDefaultHighWaterMark(objectMode: boolean): number;
  function setDefaultHighWaterMark(objectMode: boolean, value: number): void;
  const promises: typeof import("node:stream/promises");
}

declare module "node:stream/promises" {
  import type { AnyStream, FinishedOptions, Stage } from "node:stream";

  function pipeline(...stages: Stage[]): Promise<void>;
  function pipeline(...stagesThenOptions: [...Stage[], { signal?: AbortSignal; end?: boolean }]): Promise<void>;
  function finished(stream: AnyStream, options?: FinishedOptions & { cleanup?: boolean }): Promise<void>;
}

declare module "node:stream/consumers" {
  function arrayBuffer(stream: AsyncIterable<unknown>): Promise<ArrayBuffer>;
  function blob(stream: AsyncIterable<unknown>): Promise<Blob>;
  function buffer(stream: AsyncIterable<unknown>): Promise<Buffer>;
  function bytes(stream: AsyncIterable<unknown>): Promise<Uint8Array<ArrayBuffer>>;
  function json(stream: AsyncIterable<unknown>): Promise<unknown>;
  function text(stream: AsyncIterable<unknown>): Promise<string>;
}
