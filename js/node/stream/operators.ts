// A Readable's map(), filter(), toArray() and their kin. Each takes the stream as its first argument.
//
// Node looks at `signal` only when a chunk comes. Here an abort also ends the wait for one.
import { codedError, invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import {
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateObject,
} from "../../core/internal/validate.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as aborting from "../../web/abort.ts";
import defer * as errors from "./errors.ts";
import { readableFrom } from "./from.ts";
import { ChunkIterator, upstreamOf } from "./iterate.ts";
import { type Limits, mapConcurrently, NOTHING } from "./map-concurrently.ts";
import type { Readable } from "./types.ts";

type Options = Partial<Limits> & { signal?: SignalLike };
type Visitor = (chunk: unknown, options: { signal: SignalLike }) => unknown;
type Reducer = (total: unknown, chunk: unknown, options: { signal: SignalLike }) => unknown;

function signalIn(options: Options | null | undefined): SignalLike | undefined {
  if (options === undefined || options === null) return undefined;
  validateObject(options, "options");
  const signal = options.signal ?? undefined;
  validateAbortSignal(signal, "options.signal");
  return signal;
}

function stopIfAborted(signal: SignalLike | undefined): void {
  if (signal?.aborted) throw errors.abortedBy(signal);
}

function read(stream: Readable, signal: SignalLike | undefined): AsyncIterable<unknown> {
  return signal === undefined ? stream : new ChunkIterator(stream, true, signal);
}

function derive(source: Readable, chunks: AsyncIterable<unknown>): Readable {
  const derived = readableFrom(chunks);
  upstreamOf.set(derived, source);
  return derived;
}

function limitsIn(options: Options | undefined): Limits {
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, "options.concurrency", 1);
  validateInteger(highWaterMark, "options.highWaterMark", 0);
  return { concurrency, highWaterMark };
}

function mapped(stream: Readable, visit: Visitor, options: Options | undefined): AsyncGenerator<unknown> {
  validateFunction(visit, "fn");
  const signal = signalIn(options);
  const context = { signal: signal ?? new aborting.AbortController().signal } as { signal: SignalLike };
  return mapConcurrently(read(stream, signal), (chunk) => visit(chunk, context), limitsIn(options), signal);
}

function filtered(stream: Readable, test: Visitor, options: Options | undefined): AsyncGenerator<unknown> {
  validateFunction(test, "fn");
  return mapped(stream, async (chunk, context) => ((await test(chunk, context)) ? chunk : NOTHING), options);
}

function countFrom(value: unknown): number {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", count);
  return count;
}

export function map(stream: Readable, visit: Visitor, options?: Options): Readable {
  return derive(stream, mapped(stream, visit, options));
}

export function filter(stream: Readable, test: Visitor, options?: Options): Readable {
  return derive(stream, filtered(stream, test, options));
}

export function flatMap(stream: Readable, visit: Visitor, options?: Options): Readable {
  const results = mapped(stream, visit, options);
  async function* flatten(): AsyncGenerator<unknown> {
    for await (const result of results) yield* result as AsyncIterable<unknown>;
  }
  return derive(stream, flatten());
}

export function drop(stream: Readable, count: unknown, options?: Options): Readable {
  const signal = signalIn(options);
  let left = countFrom(count);
  async function* rest(): AsyncGenerator<unknown> {
    stopIfAborted(signal);
    for await (const chunk of read(stream, signal)) {
      stopIfAborted(signal);
      if (left-- <= 0) yield chunk;
    }
  }
  return derive(stream, rest());
}

export function take(stream: Readable, count: unknown, options?: Options): Readable {
  const signal = signalIn(options);
  let left = countFrom(count);
  async function* first(): AsyncGenerator<unknown> {
    stopIfAborted(signal);
    for await (const chunk of read(stream, signal)) {
      stopIfAborted(signal);
      if (left-- > 0) yield chunk;
      if (left <= 0) return;
    }
  }
  return derive(stream, first());
}

export async function forEach(stream: Readable, visit: Visitor, options?: Options): Promise<void> {
  validateFunction(visit, "fn");
  const visitOnly: Visitor = async (chunk, context) => {
    await visit(chunk, context);
    return NOTHING;
  };
  // With nothing to yield, the first step is the whole run.
  await mapped(stream, visitOnly, options).next();
}

export async function find(stream: Readable, test: Visitor, options?: Options): Promise<unknown> {
  for await (const chunk of filtered(stream, test, options)) return chunk;
  return undefined;
}

export async function some(stream: Readable, test: Visitor, options?: Options): Promise<boolean> {
  for await (const _ of filtered(stream, test, options)) return true;
  return false;
}

export async function every(stream: Readable, test: Visitor, options?: Options): Promise<boolean> {
  validateFunction(test, "fn");
  return !(await some(stream, async (chunk, context) => !(await test(chunk, context)), options));
}

export async function toArray(stream: Readable, options?: Options): Promise<unknown[]> {
  const signal = signalIn(options);
  const chunks: unknown[] = [];
  for await (const chunk of read(stream, signal)) {
    stopIfAborted(signal);
    chunks[chunks.length] = chunk;
  }
  return chunks;
}

export async function reduce(stream: Readable, reducer: Reducer, ...rest: [unknown?, Options?]): Promise<unknown> {
  if (typeof reducer !== "function") throw invalidArgType("reducer", "of type function", reducer);
  const signal = signalIn(rest[1]);
  if (signal?.aborted) {
    const error = errors.abortedBy(signal);
    stream.once("error", () => {});
    stream.destroy(error);
    throw error;
  }

  let hasTotal = rest.length > 0;
  let total = rest[0];
  const controller = new aborting.AbortController();
  const ownSignal = (
    signal ? aborting.AbortSignal.any([signal as aborting.AbortSignal, controller.signal]) : controller.signal
  ) as SignalLike;
  try {
    for await (const chunk of read(stream, signal)) {
      stopIfAborted(signal);
      total = hasTotal ? await reducer(total, chunk, { signal: ownSignal }) : chunk;
      hasTotal = true;
    }
  } finally {
    controller.abort();
  }
  if (!hasTotal) throw codedError(TypeError, "ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
  return total;
}
