// Readable.from() and Readable.wrap(): streams over other sources.
import { invalidArgType } from "../../core/internal/errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { destroy } from "./destroy.ts";
import defer * as errors from "./errors.ts";
import { wrap } from "./legacy.ts";
import { Readable } from "./readable.ts";
import { isAsyncIterable, isIterable, isThenable } from "./status.ts";
import type { AnyStream, Done, Readable as Instance, StreamClass, StreamOptions } from "./types.ts";

type AnyIterator = AsyncIterator<unknown> | Iterator<unknown>;

/** Lets a generator see the error, and run its `finally`. */
async function close(iterator: AnyIterator, error: Error | null): Promise<void> {
  if (error !== null && typeof iterator.throw === "function") {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === "function") await (await iterator.return()).value;
}

/** Text and bytes are one chunk, though they could be iterated. */
function singleChunk<Made extends Instance>(Class: StreamClass<Made>, chunk: unknown, options?: StreamOptions): Made {
  function read(this: Made): void {
    this.push(chunk);
    this.push(null);
  }
  return new Class({ objectMode: true, ...options, read });
}

export function streamFrom<Made extends Instance>(
  Class: StreamClass<Made>,
  iterable: unknown,
  options: StreamOptions | undefined,
): Made {
  if (typeof iterable === "string" || Buffer.isBuffer(iterable)) return singleChunk(Class, iterable, options);
  if (!isIterable(iterable)) throw invalidArgType("iterable", "an instance of Iterable", iterable);
  const isAsync = isAsyncIterable(iterable);
  const iterator: AnyIterator = isAsync ? iterable[Symbol.asyncIterator]() : iterable[Symbol.iterator]();

  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  /** An ordinary iterator with ordinary values never reaches an `await`. */
  async function pull(): Promise<void> {
    try {
      for (;;) {
        const step = iterator.next();
        const { done, value } = isAsync ? await step : (step as IteratorResult<unknown>);
        if (done) break;
        const chunk = !isAsync && isThenable(value) ? await value : value;
        if (chunk === null) throw errors.nullChunk();
        if (!stream.push(chunk)) {
          isPulling = false;
          return;
        }
      }
      stream.push(null);
    } catch (error) {
      stream.destroy(error as Error);
    }
  }

  stream._read = () => {
    if (isPulling) return;
    isPulling = true;
    pull();
  };

  const destroyAsAsked = stream._destroy;
  stream._destroy = (reason, done) => {
    destroyAsAsked.call(stream, reason, (failure) => {
      const error = failure || reason;
      close(iterator, error).then(
        () => nextTick(done, error),
        (thrown) => nextTick(done, errors.combine(thrown, error)),
      );
    });
  };
  return stream;
}

export function readableFrom(iterable: unknown, options?: StreamOptions): Instance {
  return streamFrom(Readable, iterable, options);
}

export function readableAround(source: AnyStream, options?: StreamOptions): Instance {
  function destroySource(error: Error | null, done: Done): void {
    destroy(source, error);
    done(error);
  }
  const objectMode = source.readableObjectMode ?? (source as StreamOptions).objectMode ?? true;
  return wrap(new Readable({ objectMode, ...options, destroy: destroySource }), source);
}
