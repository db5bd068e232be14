// The app profile's interval iterator. Unlike an async generator's, its return() and throw() act at once.
import { codedError } from "../../core/internal/errors.ts";
import { settings } from "../../core/internal/settings.ts";
import { Beats } from "./beats.ts";
import { abortError } from "./wait.ts";

const { maxIteratorBeats, maxIteratorReads } = settings;

interface Read<Value> {
  resolve(result: IteratorResult<Value, unknown>): void;
  reject(error: unknown): void;
  next?: Read<Value>;
}

export class IntervalIterator<Value> implements AsyncIterableIterator<Value> {
  readonly #after: unknown;
  readonly #value: Value;
  readonly #options: unknown;
  /** Started by the first read. */
  #beats: Beats | undefined;
  #ended = false;
  /** Why it ended, if no read has been told yet. */
  #failure: Error | undefined;
  #firstRead: Read<Value> | undefined;
  #lastRead: Read<Value> | undefined;
  #waitingReads = 0;

  constructor(after: unknown, value: Value, options: unknown) {
    this.#after = after;
    this.#value = value;
    this.#options = options;
  }

  next(): Promise<IteratorResult<Value, unknown>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) {
        if (this.#failure === undefined) resolve({ value: undefined, done: true });
        else reject(this.#failure);
        this.#failure = undefined;
        return;
      }
      const beats = this.#beats ?? this.#start();
      if (beats.unread === 0) {
        this.#addRead({ resolve, reject, next: undefined });
        return;
      }
      beats.unread--;
      resolve({ value: this.#value, done: false });
    });
  }

  async return(value?: unknown): Promise<IteratorResult<Value, unknown>> {
    this.#end((read) => read.resolve({ value: undefined, done: true }));
    return { value: await value, done: true };
  }

  async throw(error?: unknown): Promise<IteratorResult<Value, unknown>> {
    this.#end((read) => read.reject(error));
    throw error;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.return();
  }

  /** If the interval cannot start, this read rejects and the iterator is done. */
  #start(): Beats {
    this.#ended = true;
    const beats: Beats = new Beats(this.#after, this.#options, () => this.#update(beats));
    this.#ended = false;
    this.#beats = beats;
    return beats;
  }

  #update(beats: Beats): void {
    if (beats.signal !== undefined && beats.heardAbort) {
      this.#fail(abortError(beats.signal));
    } else if (this.#waitingReads > 0) {
      beats.unread--;
      this.#takeRead().resolve({ value: this.#value, done: false });
    } else if (beats.unread > maxIteratorBeats) {
      const message = `Too many unread beats on an interval iterator: the limit is ${maxIteratorBeats}`;
      this.#fail(codedError(RangeError, "ERR_ITERATOR_TICK_OVERFLOW", message));
    }
  }

  #addRead(read: Read<Value>): void {
    if (this.#waitingReads >= maxIteratorReads) {
      const message = `Too many next() calls are waiting on an interval iterator: the limit is ${maxIteratorReads}`;
      throw codedError(RangeError, "ERR_ITERATOR_READ_LIMIT", message);
    }
    if (this.#lastRead === undefined) this.#firstRead = read;
    else this.#lastRead.next = read;
    this.#lastRead = read;
    this.#waitingReads++;
  }

  #takeRead(): Read<Value> {
    const read = this.#firstRead as Read<Value>;
    this.#firstRead = read.next;
    if (--this.#waitingReads === 0) this.#lastRead = undefined;
    return read;
  }

  /** Rejects the reads that are waiting or, if there are none, the next one. */
  #fail(error: Error): void {
    const isHeard = this.#waitingReads > 0;
    this.#end((read) => read.reject(error));
    if (!isHeard) this.#failure = error;
  }

  #end(settle: (read: Read<Value>) => void): void {
    this.#ended = true;
    this.#failure = undefined;
    this.#beats?.stop();
    while (this.#waitingReads > 0) settle(this.#takeRead());
  }
}
