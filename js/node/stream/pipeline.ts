// stream.pipeline(): joins streams, iterables and functions, and tears them all down if one fails.
import { invalidArgType } from "../../core/internal/errors.ts";
import { isArray } from "../../core/internal/primordials.ts";
import { validateAbortSignal, validateFunction } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as listening from "../../web/abort-listener.ts";
import defer * as aborting from "../../web/abort.ts";
import { destroy } from "./destroy.ts";
import defer * as conversion from "./duplex-from.ts";
import defer * as errors from "./errors.ts";
import { watch } from "./finished.ts";
import defer * as iteration from "./iterate.ts";
import { type Chunks, pipeStreams, pumpToStream, pumpToWeb, type Report } from "./pumps.ts";
import * as status from "./status.ts";
import { PassThrough } from "./transform.ts";
import type { AnyStream, Readable, Writable } from "./types.ts";

export interface PipelineOptions {
  signal?: SignalLike;
  /** False leaves the last stream open. */
  end?: boolean;
}

type Stage = (...args: unknown[]) => unknown;
type Callback = (error: unknown, value: unknown) => void;

function notASource(value: unknown): Error {
  const kinds = "Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream";
  return invalidArgType("val", `an instance of ${kinds}`, value);
}

/** What a stage gives, in a form that `for await` takes. */
function chunksFrom(output: unknown): Chunks {
  const source = status.isWebPair(output) ? output.readable : output;
  if (status.isIterable(source)) return source;
  if (status.hasReadableSide(source)) return iteration.iterate(source as AnyStream, undefined);
  throw notASource(output);
}

/** These tend to follow from the true cause, which may be reported after them. */
function isSymptom(error: unknown): boolean {
  return errors.isPrematureClose(error) || (error as Error).name === "AbortError";
}

class Pipeline {
  readonly #callback: Callback;
  #subscription: listening.Subscription | undefined;
  /** For each stream, what destroys it unless it has finished. */
  readonly #teardowns: Report[] = [];
  /** A last stream that can still be read is handed back without the pipeline's listeners. */
  readonly #releases: (() => void)[] = [];
  #controller: aborting.AbortController | undefined;
  #reportsDue = 0;
  #error: unknown;
  #value: unknown;

  constructor(callback: Callback) {
    this.#callback = callback;
  }

  stopOn(signal: SignalLike): void {
    const abort = () => this.#fail(errors.abortedBy(signal));
    if (signal.aborted) nextTick(abort);
    else this.#subscription = listening.onAbort(signal, abort);
  }

  /** Returns the last stream. */
  connect(stages: unknown[], endsLast: boolean): unknown {
    let output: unknown;
    for (let index = 0; index < stages.length; index++) {
      const stage = stages[index];
      const isLast = index === stages.length - 1;
      const ends = endsLast || !isLast;
      if (status.isNodeStream(stage)) {
        const next = stages[index + 1] as AnyStream | undefined;
        if (next?.closed || next?.destroyed) throw errors.unableToPipe();
        this.#supervise(stage, index === 0, isLast, ends);
      }
      if (index === 0) output = this.#open(stage);
      else if (typeof stage !== "function") output = this.#feed(output, stage, ends);
      else if (isLast) output = this.#consume(output, stage as Stage, ends);
      else output = this.#transform(output, stage as Stage, index);
    }
    return output;
  }

  readonly #fail = (error: unknown): void => this.#settle(error, false);

  readonly #report = (error?: unknown): void => this.#settle(error, --this.#reportsDue === 0);

  #expectReport(): Report {
    this.#reportsDue++;
    return this.#report;
  }

  #settle(error: unknown, isLastReport: boolean): void {
    if (error && (!this.#error || isSymptom(this.#error))) this.#error = error;
    if (!this.#error && !isLastReport) return;
    while (this.#teardowns.length > 0) this.#teardowns.shift()?.(this.#error);
    this.#subscription?.remove();
    this.#controller?.abort();
    if (!isLastReport) return;
    if (!this.#error) for (const release of this.#releases) release();
    nextTick(this.#callback, this.#error, this.#value);
  }

  /** The last argument of a stage that is a function. */
  #context(): object {
    this.#controller ??= new aborting.AbortController();
    return { signal: this.#controller.signal };
  }

  #supervise(stream: AnyStream, isFirst: boolean, isLast: boolean, ends: boolean): void {
    const isHandedBack = isLast && status.isReadable(stream);
    if (ends) {
      const stopWatching = this.#destroyOnFailure(stream, !isLast, !isFirst);
      if (isHandedBack) this.#releases.push(stopWatching);
    }
    const onError = (error: unknown): void => {
      if (error && !isSymptom(error)) this.#fail(error);
    };
    stream.on("error", onError);
    if (isHandedBack) this.#releases.push(() => stream.removeListener("error", onError));
  }

  #destroyOnFailure(stream: AnyStream, readable: boolean, writable: boolean): () => void {
    let isFinished = false;
    stream.on("close", () => {
      isFinished = true;
    });
    this.#teardowns.push((error) => {
      if (!isFinished) destroy(stream, error || errors.destroyed("pipe"));
    });
    return watch(stream, { readable, writable }, (error) => {
      isFinished = !error;
    });
  }

  #open(source: unknown): unknown {
    if (typeof source === "function") {
      const output: unknown = source(this.#context());
      if (!status.isIterable(output)) throw errors.invalidReturn("Iterable, AsyncIterable or Stream", "source", output);
      return output;
    }
    const isReady = status.isIterable(source) || status.hasReadableSide(source) || status.isWebPair(source);
    return isReady ? source : conversion.duplexFrom(source, "body");
  }

  #transform(input: unknown, stage: Stage, index: number): unknown {
    const output = stage(chunksFrom(input), this.#context());
    if (!status.isAsyncIterable(output)) throw errors.invalidReturn("AsyncIterable", `transform[${index - 1}]`, output);
    return output;
  }

  /** A pipeline always returns a stream, so a last function's result goes into one. */
  #consume(input: unknown, stage: Stage, ends: boolean): unknown {
    const result = stage(chunksFrom(input), this.#context());
    const output = new PassThrough({ objectMode: true });
    const report = this.#expectReport();
    if (status.isThenable(result)) {
      const onValue = (value: unknown): void => {
        this.#value = value;
        if (value !== null && value !== undefined) output.write(value);
        if (ends) output.end();
        nextTick(report);
      };
      result.then(onValue, (error) => {
        output.destroy(error);
        nextTick(report, error);
      });
    } else if (status.isAsyncIterable(result) || status.isWebPair(result)) {
      pumpToStream(chunksFrom(result), output, ends, report);
    } else {
      throw errors.invalidReturn("AsyncIterable or Promise", "destination", result);
    }
    // One that is to stay open never finishes. Node destroys it for that, with an error that no one hears.
    if (ends) this.#releases.push(this.#destroyOnFailure(output, false, true));
    else output.on("error", () => {});
    return output;
  }

  #feed(input: unknown, sink: unknown, ends: boolean): unknown {
    if (status.isNodeStream(sink)) {
      if (status.hasReadableSide(input)) {
        this.#reportsDue += 2;
        const stopWatching = pipeStreams(input as Readable, sink as Writable, ends, this.#report, this.#fail);
        if (status.isReadable(sink)) this.#releases.push(stopWatching);
      } else {
        pumpToStream(chunksFrom(input), sink, ends, this.#expectReport());
      }
      return sink;
    }
    const writable = status.isWebPair(sink) ? sink.writable : sink;
    if (!status.isWebWritable(writable)) return this.#feed(input, conversion.duplexFrom(sink, "body"), ends);
    pumpToWeb(chunksFrom(input), writable, ends, this.#expectReport());
    return sink;
  }
}

export function startPipeline(given: unknown[], callback: Callback, options: PipelineOptions = {}): unknown {
  const stages = given.length === 1 && isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw errors.missingArgument("streams");
  validateAbortSignal(options.signal, "options.signal");
  const run = new Pipeline(callback);
  const last = run.connect(stages, options.end !== false);
  if (options.signal) run.stopOn(options.signal);
  return last;
}

export function pipeline(stagesThenCallback: unknown[]): unknown {
  const callback = stagesThenCallback.at(-1);
  validateFunction(callback, "streams[stream.length - 1]");
  return startPipeline(stagesThenCallback.slice(0, -1), callback as Callback);
}
