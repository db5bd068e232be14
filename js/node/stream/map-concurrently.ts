// The engine of map() and its kin: several calls at a time, with the results in the order of the source.
import type { SignalLike } from "../../web/abort-listener.ts";
import { Bell } from "./bell.ts";
import defer * as errors from "./errors.ts";

export interface Limits {
  concurrency: number;
  /** How many finished results may wait for the reader, beyond those calls. */
  highWaterMark: number;
}

/** The result of a call that yields nothing. */
export const NOTHING = Symbol("nothing");
const END = Symbol("end");

export async function* mapConcurrently(
  source: AsyncIterable<unknown>,
  visit: (chunk: unknown) => unknown,
  { concurrency, highWaterMark }: Limits,
  signal: SignalLike | undefined,
): AsyncGenerator<unknown> {
  const results: unknown[] = [];
  const newResult = new Bell();
  const newRoom = new Bell();
  let running = 0;
  let isStopping = false;

  function hasRoom(): boolean {
    return running < concurrency && results.length < concurrency + highWaterMark;
  }

  function offerRoom(): void {
    if (!isStopping && hasRoom()) newRoom.ring();
  }

  function onSettled(): void {
    running--;
    offerRoom();
  }

  function onFailed(): void {
    isStopping = true;
    running--;
  }

  function add(result: Promise<unknown>): void {
    running++;
    result.then(onSettled, onFailed);
    results.push(result);
    newResult.ring();
  }

  function start(chunk: unknown): Promise<unknown> {
    try {
      return Promise.resolve(visit(chunk));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async function feed(): Promise<void> {
    try {
      for await (const chunk of source) {
        if (isStopping) return;
        if (signal?.aborted) throw errors.abortedBy(signal);
        add(start(chunk));
        if (!isStopping && !hasRoom()) await newRoom.wait();
      }
      results.push(END);
      newResult.ring();
    } catch (error) {
      add(Promise.reject(error));
    }
  }

  feed();
  try {
    for (;;) {
      while (results.length === 0) await newResult.wait();
      const result = await results[0];
      if (result === END) return;
      if (signal?.aborted) throw errors.abortedBy(signal);
      if (result !== NOTHING) yield result;
      results.shift();
      offerRoom();
    }
  } finally {
    isStopping = true;
    newRoom.ring();
  }
}
