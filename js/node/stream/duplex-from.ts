// Duplex.from(): a Duplex for a stream, a pair of them, an iterable, a promise or a function.
import { invalidArgType } from "../../core/internal/errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as aborting from "../../web/abort.ts";
import defer * as blobs from "../../web/blob.ts";
import { Bell } from "./bell.ts";
import { destroy } from "./destroy.ts";
import { Duplex } from "./duplex.ts";
import defer * as errors from "./errors.ts";
import { watch } from "./finished.ts";
import defer * as fromWeb from "./from-web.ts";
import { readableAround, streamFrom } from "./from.ts";
import { Junction } from "./join.ts";
import * as status from "./status.ts";
import type { AnyStream, Done, Duplex as Instance, Readable as Source, StreamOptions, Writable } from "./types.ts";

const KINDS =
  "of type function or an instance of Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or " +
  "Promise or { readable, writable } pair";

function fromSides(given: AnyStream | undefined, sink: AnyStream | undefined): Instance {
  const source = given && typeof given.read !== "function" ? readableAround(given) : given;
  const readable = !!status.isReadable(source);
  const writable = !!status.isWritable(sink);
  const options = {
    readable,
    writable,
    readableObjectMode: !!source?.readableObjectMode,
    writableObjectMode: !!sink?.writableObjectMode,
  };
  const junction = new Junction(options, (error, done) => {
    if (junction.isOver) {
      done(error);
      return;
    }
    junction.close.hold(done);
    destroy(sink, error);
    destroy(source, error);
  });

  function onSideDone(other: AnyStream | undefined, error: unknown): void {
    if (error) destroy(other, error);
    junction.isOver = true;
    if (!junction.close.answer(error as Error) && error) junction.duplex.destroy(error as Error);
  }

  if (writable) {
    watch(sink, {}, (error) => onSideDone(source, error));
    junction.writeTo(sink as Writable);
    sink?.on("finish", () => junction.final.answer());
  }
  if (readable) {
    watch(source, {}, (error) => onSideDone(sink, error));
    junction.readFrom(source as Source);
  }
  return junction.duplex;
}

/** Turns writes into the async iterable that a function reads. A write is done when the function takes it. */
class Inlet {
  readonly #controller = new aborting.AbortController();
  readonly #news = new Bell();
  #offer: { chunk?: unknown; isEnd: boolean; done: Done } | undefined;

  get signal(): aborting.AbortSignal {
    return this.#controller.signal;
  }

  async *chunks(): AsyncGenerator<unknown> {
    for (;;) {
      await (this.#offer ?? this.#news.wait());
      const offer = this.#offer;
      this.#offer = undefined;
      if (offer) nextTick(offer.done);
      if (offer?.isEnd) return;
      if (this.signal.aborted) throw errors.abortedBy(this.signal);
      yield offer?.chunk;
    }
  }

  readonly write = (chunk: unknown, _encoding: string, done: Done): void => {
    this.#offer = { chunk, isEnd: false, done };
    this.#news.ring();
  };

  readonly final = (done: Done): void => {
    this.#offer = { isEnd: true, done };
    this.#news.ring();
  };

  readonly destroy = (error: Error | null, done: Done): void => {
    this.#controller.abort(error);
    this.#offer ??= { isEnd: true, done() {} };
    this.#news.ring();
    done(error);
  };
}

/** For an async function, which consumes its input and gives nothing. */
function sinkOver(result: PromiseLike<unknown>, inlet: Inlet): Instance {
  let hasEnded = false;
  const settled = Promise.resolve(result).then(
    (value) => {
      if (value !== null && value !== undefined) throw errors.invalidReturn("nully", "body", value);
      if (!hasEnded) destroy(duplex);
    },
    (error) => destroy(duplex, error),
  );
  function final(done: Done): void {
    hasEnded = true;
    inlet.final(() => {
      settled.then(
        () => nextTick(done, null),
        (error) => nextTick(done, error),
      );
    });
  }
  const duplex = new Duplex({ objectMode: true, readable: false, write: inlet.write, final, destroy: inlet.destroy });
  return duplex;
}

function fromFunction(body: (...args: unknown[]) => unknown, name: string): Instance {
  const inlet = new Inlet();
  const result = body(inlet.chunks(), { signal: inlet.signal });
  if (status.isDuplex(result)) return result as Instance;
  if (status.isIterable(result)) {
    const { write, final, destroy } = inlet;
    return streamFrom(Duplex, result, { objectMode: true, write, final, destroy });
  }
  if (status.isThenable(result)) return sinkOver(result, inlet);
  throw errors.invalidReturn("Iterable, AsyncIterable or AsyncFunction", name, result);
}

function fromPromise(promise: PromiseLike<unknown>): Instance {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} } satisfies StreamOptions);
  promise.then(
    (value) => {
      if (value !== null && value !== undefined) duplex.push(value);
      duplex.push(null);
    },
    (error) => destroy(duplex, error),
  );
  return duplex;
}

export function duplexFrom(body: unknown, name: string): Instance {
  if (status.isDuplex(body)) return body as Instance;
  if (status.hasReadableSide(body)) return fromSides(body as AnyStream, undefined);
  if (status.hasWritableSide(body)) return fromSides(undefined, body as AnyStream);
  if (status.isNodeStream(body)) return fromSides(undefined, undefined);
  if (status.isWebReadable(body)) return fromSides(fromWeb.readableFromWeb(body), undefined);
  if (status.isWebWritable(body)) return fromSides(undefined, fromWeb.writableFromWeb(body));
  if (typeof body === "function") return fromFunction(body as () => unknown, name);
  if (status.isIterable(body)) return streamFrom(Duplex, body, { objectMode: true, writable: false });

  const { readable, writable } = (body ?? {}) as { readable?: unknown; writable?: unknown };
  if (status.isWebReadable(readable) && status.isWebWritable(writable)) return fromWeb.duplexFromWeb(body);
  if (typeof readable === "object" || typeof writable === "object") {
    const source = readable && (status.hasReadableSide(readable) ? readable : duplexFrom(readable, name));
    const sink = writable && (status.hasWritableSide(writable) ? writable : duplexFrom(writable, name));
    return fromSides(source as AnyStream, sink as AnyStream);
  }
  if (status.isThenable(body)) return fromPromise(body);
  if (blobs.isBlob(body)) return fromPromise(body.arrayBuffer());
  throw invalidArgType(name, KINDS, body);
}
