// stream.finished(): one callback for when a stream is no longer readable or writable, whatever the cause.
import { current, runInContext } from "../../core/async/current.ts";
import type { EventEmitter, Listener } from "../../core/events/emitter.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateFunction, validateObject } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as listening from "../../web/abort-listener.ts";
import defer * as webStreams from "../../web/streams.ts";
import defer * as errors from "./errors.ts";
import * as status from "./status.ts";
import type { AnyStream, Destroyable, Done } from "./types.ts";

export interface FinishedOptions {
  /** Which sides to wait for. By default, those that the stream has. */
  readable?: boolean;
  writable?: boolean;
  /** False leaves `error` events unheard. */
  error?: boolean;
  signal?: SignalLike;
}

type Report = (error?: unknown) => void;
type Stop = () => void;

/** The listeners stay after the report, so that a late `error` is not unhandled, until they are removed. */
class Watch {
  readonly #stream: AnyStream;
  readonly #report: Report;
  readonly #hearsErrors: boolean;
  readonly #awaitsRead: boolean;
  readonly #awaitsWrite: boolean;
  readonly #listeners: { emitter: EventEmitter; type: string; listener: Listener }[] = [];
  #isAllRead: boolean;
  #isAllWritten: boolean;
  /** If the stream will destroy itself, the report waits until it has let go of its resources. */
  #awaitsClose: boolean;

  constructor(stream: AnyStream, options: FinishedOptions, report: Report) {
    const canRead = status.hasReadableSide(stream);
    const canWrite = status.hasWritableSide(stream);
    this.#stream = stream;
    this.#report = report;
    this.#hearsErrors = options.error !== false;
    this.#awaitsRead = options.readable ?? canRead;
    this.#awaitsWrite = options.writable ?? canWrite;
    this.#awaitsClose = status.willEmitClose(stream) && this.#awaitsRead === canRead && this.#awaitsWrite === canWrite;
    this.#isAllRead = status.isAllRead(stream);
    this.#isAllWritten = status.isAllWritten(stream);
  }

  /** How the stream has ended, if no event that would say so is still to come. Null means well. */
  outcomeSoFar(): unknown {
    if (status.isClosed(this.#stream)) return this.#outcome(true);
    return this.#isOverAlready() ? this.#outcome(false) : undefined;
  }

  start(): void {
    this.#listenToOtherKinds();
    this.#listen("end", this.#onEnd);
    this.#listen("finish", this.#onFinish);
    this.hearErrors(this.#report);
    this.#listen("close", this.#onClose);
  }

  hearErrors(listener: Report): void {
    if (this.#hearsErrors) this.#listen("error", listener);
  }

  stop(): void {
    for (const { emitter, type, listener } of this.#listeners) emitter.removeListener(type, listener);
  }

  #listen(type: string, listener: Listener, emitter: EventEmitter = this.#stream): void {
    this.#listeners[this.#listeners.length] = { emitter, type, listener };
    emitter.on(type, listener);
  }

  /** HTTP's messages, and streams from before there was a `finish` event. */
  #listenToOtherKinds(): void {
    const stream = this.#stream;
    if (status.isClientRequest(stream)) {
      this.#listen("complete", this.#onFinish);
      if (!this.#awaitsClose) this.#listen("abort", this.#onClose);
      const listenToRequest = () => this.#listen("finish", this.#onFinish, stream.req);
      if (stream.req) listenToRequest();
      else this.#listen("request", listenToRequest);
    } else if (this.#awaitsWrite && !stream._writableState) {
      const finishIfUnwritable = () => stream.writable || this.#onFinish();
      this.#listen("end", finishIfUnwritable);
      this.#listen("close", finishIfUnwritable);
    }
    if (!this.#awaitsClose && typeof stream.aborted === "boolean") this.#listen("aborted", this.#onClose);
  }

  #isOverAlready(): boolean {
    const stream = this.#stream;
    const { _readableState: reading, _writableState: writing } = stream;
    if (reading?.errorEmitted || writing?.errorEmitted) return !this.#awaitsClose;
    if (!this.#awaitsRead && (!this.#awaitsClose || status.isReadable(stream)) && !writing?.pendingcb) {
      if (this.#isAllWritten || status.isWritable(stream) === false) return true;
    }
    if (!this.#awaitsWrite && (!this.#awaitsClose || status.isWritable(stream))) {
      if (this.#isAllRead || status.isReadable(stream) === false) return true;
    }
    return !!(reading && stream.req && stream.aborted);
  }

  readonly #onEnd = (): void => {
    this.#isAllRead = true;
    this.#onSideDone(this.#awaitsWrite, this.#isAllWritten, this.#stream.writable);
  };

  readonly #onFinish = (): void => {
    this.#isAllWritten = true;
    this.#onSideDone(this.#awaitsRead, this.#isAllRead, this.#stream.readable);
  };

  readonly #onClose = (): void => this.#report(this.#outcome(true));

  #onSideDone(awaitsOther: boolean, isOtherDone: boolean, isOtherOpen: boolean | undefined): void {
    // One that is destroyed by now does not follow the usual course, and may never emit `close`.
    if (this.#stream.destroyed) this.#awaitsClose = false;
    if (this.#awaitsClose && (awaitsOther || !isOtherOpen)) return;
    if (!awaitsOther || isOtherDone) this.#report();
  }

  #outcome(mustBeComplete: boolean): unknown {
    const error = status.errorOf(this.#stream);
    if (error && error !== true) return error;
    return mustBeComplete && this.#wasCutShort() ? errors.prematureClose() : null;
  }

  #wasCutShort(): boolean {
    const stream = this.#stream;
    if (this.#awaitsWrite && !this.#isAllWritten && !status.isAllWritten(stream)) return true;
    const isWholeReadable = status.hasReadableSide(stream) && !!stream.pause && !!stream.resume;
    return this.#awaitsRead && !this.#isAllRead && isWholeReadable && !status.isAllRead(stream);
  }
}

/** finished(), for arguments that are known to be good. */
export function watch(stream: unknown, options: FinishedOptions, callback: Report): Stop {
  const { context } = current;
  let isOver = false;
  let subscription: listening.Subscription | undefined;
  function report(error?: unknown): void {
    if (isOver) return;
    isOver = true;
    subscription?.remove();
    runInContext(context, callback, stream, error === null || error === undefined ? [] : [error]);
  }

  const { signal } = options;
  const isWeb = status.isWebReadable(stream) || status.isWebWritable(stream);
  if (!isWeb && !status.isNodeStream(stream)) throw errors.notAStream(stream);
  const events = isWeb ? undefined : new Watch(stream as AnyStream, options, report);
  const outcome = events?.outcomeSoFar();

  if (outcome !== undefined) {
    events?.hearErrors(() => {});
    nextTick(report, outcome);
  } else if (signal?.aborted) {
    nextTick(report, errors.abortedBy(signal));
  } else {
    events?.start();
    const reportSoon = (error: unknown) => nextTick(report, error);
    if (isWeb) webStreams.whenClosed(stream).then(reportSoon, reportSoon);
    subscription =
      signal &&
      listening.onAbort(signal, () => {
        events?.stop();
        report(errors.abortedBy(signal));
      });
  }

  return () => {
    isOver = true;
    subscription?.remove();
    events?.stop();
  };
}

export function finished(stream: unknown, optionsOrCallback: unknown, lastArgument?: unknown): Stop {
  const hasOptions = lastArgument !== undefined;
  const options = (hasOptions ? optionsOrCallback : undefined) ?? {};
  const callback = hasOptions ? lastArgument : optionsOrCallback;
  validateObject(options, "options");
  validateFunction(callback, "callback");
  validateAbortSignal((options as FinishedOptions).signal, "options.signal");
  return watch(stream, options, callback as Done as Report);
}

/** `await using`: destroys the stream and waits for it to close. Only a failure to close is an error. */
export async function dispose(stream: Destroyable, isComplete: boolean): Promise<void> {
  let reason: Error | null | undefined;
  if (!stream.destroyed) {
    reason = isComplete ? null : new AbortError();
    stream.destroy(reason);
  }
  await new Promise((resolve, reject) => {
    watch(stream, {}, (error) => (error && error !== reason ? reject(error) : resolve(null)));
  });
}
