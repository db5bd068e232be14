// The ways in which one stage of a pipeline feeds the next. Each reports when it is done, or has failed.
import { nextTick } from "../../core/loop/ticks.ts";
import type { WritableStream } from "../../web/streams.ts";
import defer * as errors from "./errors.ts";
import { watch } from "./finished.ts";
import { hasEmittedEnd } from "./status.ts";
import type { AnyStream, Readable, Writable } from "./types.ts";

export type Report = (error?: unknown) => void;
export type Chunks = AsyncIterable<unknown> | Iterable<unknown>;

/** Reports twice: once for each end. Returns a function that stops watching the sink. */
export function pipeStreams(
  source: Readable,
  sink: Writable,
  endsSink: boolean,
  report: Report,
  fail: Report,
): () => void {
  let hasEndedSink = false;
  function endSink(): void {
    hasEndedSink = true;
    sink.end();
  }
  sink.on("close", () => {
    if (!hasEndedSink) fail(errors.prematureClose());
  });

  // Unlike pipe(), a pipeline ends process.stdout too.
  source.pipe(sink, { end: false });
  if (!endsSink) report();
  else if (hasEmittedEnd(source)) nextTick(endSink);
  else source.once("end", endSink);

  watch(source, { readable: true, writable: false }, (error) => {
    const state = source._readableState;
    // A source that closes once it has pushed everything has not failed, though some of that is still to be read.
    const isOnlyUnread = !!error && errors.isPrematureClose(error) && state?.ended;
    if (isOnlyUnread && !state.errored && !state.errorEmitted) source.once("end", report).once("error", report);
    else report(error);
  });
  return watch(sink, { readable: false, writable: true }, report);
}

export async function pumpToStream(chunks: Chunks, sink: AnyStream, endsSink: boolean, report: Report): Promise<void> {
  let waiting: PromiseWithResolvers<void> | undefined;
  let failure: unknown;
  function notify(error?: unknown): void {
    failure = error || failure;
    if (failure) waiting?.reject(failure);
    else waiting?.resolve();
  }
  function nextNotice(): Promise<void> {
    waiting = Promise.withResolvers();
    if (failure) notify();
    return waiting.promise;
  }

  sink.on("drain", notify);
  const stopWatching = watch(sink, { readable: false }, notify);
  try {
    if (sink.writableNeedDrain) await nextNotice();
    for await (const chunk of chunks) {
      if (!sink.write?.(chunk)) await nextNotice();
    }
    if (endsSink) {
      sink.end?.();
      await nextNotice();
    }
    report();
  } catch (error) {
    report(errors.combine(error, failure));
  } finally {
    stopWatching();
    sink.off("drain", notify);
  }
}

export async function pumpToWeb(
  chunks: Chunks,
  sink: WritableStream,
  endsSink: boolean,
  report: Report,
): Promise<void> {
  const writer = sink.getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      // A failed write shows in `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (endsSink) await writer.close();
    report();
  } catch (error) {
    await writer.abort(error).then(() => report(error), report);
  }
}
