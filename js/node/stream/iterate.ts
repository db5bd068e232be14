// `for await` over a Readable. A generator would do, but for its cost: several promise jobs for each chunk.
import { getPrototypeOf, setPrototypeOf } from "../../core/internal/primordials.ts";
import { validateObject } from "../../core/internal/validate.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as listening from "../../web/abort-listener.ts";
import { Bell } from "./bell.ts";
import { destroy } from "./destroy.ts";
import defer * as errors from "./errors.ts";
import { watch } from "./finished.ts";
import defer * as sources from "./from.ts";
import { isThenable } from "./status.ts";
import type { AnyStream, Readable } from "./types.ts";

type Result = IteratorResult<unknown>;
type Request = PromiseWithResolvers<Result> & { serve(): boolean; next: Request | undefined };

/** For each stream that an operator has made, the stream that it reads. */
export const upstreamOf = new WeakMap<Readable, Readable>();

/** An operator that waits for an idle source cannot be told to stop, except by the source's end. */
function destroyUpstream(stream: Readable): void {
  for (let source = upstreamOf.get(stream); source !== undefined; source = upstreamOf.get(source)) {
    source.on("error", () => {});
    destroy(source);
  }
}

export class ChunkIterator implements AsyncIterableIterator<unknown> {
  readonly stream: Readable;
  readonly #destroysOnReturn: boolean;
  readonly #signal: SignalLike | undefined;
  readonly #news = new Bell();
  /** Set by the first call of next(), before which the stream is left alone. */
  #stopListening: (() => void) | undefined;
  #subscription: listening.Subscription | undefined;
  /** Calls are answered in order, and the first of these is being answered. */
  #first: Request | undefined;
  #last: Request | undefined;
  #hasStreamEnded = false;
  #failure: unknown;
  #isDone = false;

  /** @param signal Ends the wait for a chunk, which a loop that looks at it between chunks could not. */
  constructor(stream: Readable, destroysOnReturn: boolean, signal?: SignalLike) {
    this.stream = stream;
    this.#destroysOnReturn = destroysOnReturn;
    this.#signal = signal;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Result> {
    return this.#inTurn((request) => this.#read(request));
  }

  return(value?: unknown): Promise<Result> {
    return this.#inTurn((request) => {
      this.#close();
      request.resolve({ done: true, value });
      return true;
    });
  }

  throw(error?: unknown): Promise<Result> {
    return this.#inTurn((request) => this.#fail(request, error));
  }

  /** @param serve False if it cannot answer yet, and will call #serve() when it may. */
  #inTurn(serve: (request: Request) => boolean): Promise<Result> {
    const request = Promise.withResolvers() as Request;
    request.serve = () => serve(request);
    request.next = undefined;
    const before = this.#first && this.#last;
    this.#last = request;
    if (before) {
      before.next = request;
    } else {
      this.#first = request;
      this.#serve();
    }
    return request.promise;
  }

  readonly #serve = (): void => {
    for (; this.#first !== undefined; this.#first = this.#first.next) {
      try {
        if (!this.#first.serve()) return;
      } catch (error) {
        this.#fail(this.#first, error);
      }
    }
  };

  #listen(): void {
    const notify = () => this.#news.ring();
    this.stream.on("readable", notify);
    const stopWatching = watch(this.stream, { writable: false }, (error) => {
      this.#hasStreamEnded = true;
      this.#failure = error;
      notify();
    });
    this.#subscription = this.#signal && listening.onAbort(this.#signal, notify);
    this.#stopListening = () => {
      this.stream.off("readable", notify);
      stopWatching();
    };
  }

  #read(request: Request): boolean {
    if (!this.#isDone && this.#stopListening === undefined) this.#listen();
    const chunk = this.#isDone || this.stream.destroyed ? null : this.stream.read();
    if (isThenable(chunk)) return this.#awaitChunk(request, chunk);
    if (chunk !== null) {
      request.resolve({ done: false, value: chunk });
    } else if (this.#failure && !this.#isDone) {
      this.#fail(request, this.#failure);
    } else if (this.#hasStreamEnded || this.#isDone) {
      this.#close();
      request.resolve({ done: true, value: undefined });
    } else if (this.#signal?.aborted) {
      this.#close();
      destroyUpstream(this.stream);
      request.reject(errors.abortedBy(this.#signal));
    } else {
      this.#news.wait().then(this.#serve);
      return false;
    }
    return true;
  }

  #awaitChunk(request: Request, chunk: PromiseLike<unknown>): false {
    const goOn = (): void => {
      request.serve = () => true;
      this.#serve();
    };
    const onValue = (value: unknown) => request.resolve({ done: false, value });
    Promise.resolve(chunk)
      .then(onValue, (error) => this.#fail(request, error))
      .then(goOn);
    return false;
  }

  #fail(request: Request, error: unknown): true {
    this.#failure = this.#isDone ? error : errors.combine(error, this.#failure);
    this.#hasStreamEnded = true;
    this.#close();
    request.reject(this.#failure);
    return true;
  }

  /** A destroyed stream keeps the listeners, so that its error is not unhandled. */
  #close(): void {
    const stopListening = this.#isDone ? undefined : this.#stopListening;
    this.#isDone = true;
    if (stopListening === undefined) return;
    this.#subscription?.remove();
    const mayDestroy = !this.#hasStreamEnded || this.stream._readableState.autoDestroy;
    if (mayDestroy && (this.#failure || this.#destroysOnReturn)) destroy(this.stream, null);
    else stopListening();
  }
}

// As a generator has, for `await using` and whatever else the language gives async iterators.
setPrototypeOf(ChunkIterator.prototype, getPrototypeOf(getPrototypeOf(async function* () {}.prototype) as object));

export function iterate(given: AnyStream, options: unknown): ChunkIterator {
  if (options !== undefined) validateObject(options, "options");
  const stream = typeof given.read === "function" ? given : sources.readableAround(given, { objectMode: true });
  const destroysOnReturn = (options as { destroyOnReturn?: boolean } | undefined)?.destroyOnReturn !== false;
  return new ChunkIterator(stream as Readable, destroysOnReturn);
}
