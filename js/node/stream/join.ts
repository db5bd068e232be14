// A Duplex that writes to one stream and reads from another, for compose() and Duplex.from().
import { AbortError } from "../../core/internal/errors.ts";
import { Duplex } from "./duplex.ts";
import type { Duplex as Instance, Done, Readable, StreamOptions, Writable } from "./types.ts";

/** Holds a callback until the event that answers it. */
export class Pending {
  #callback: Done | undefined;

  hold(callback: Done): void {
    this.#callback = callback;
  }

  forget(): void {
    this.#callback = undefined;
  }

  /** False if none was held. */
  answer(...outcome: [error?: Error | null]): boolean {
    const callback = this.#callback;
    this.#callback = undefined;
    callback?.(...outcome);
    return callback !== undefined;
  }
}

export class Junction {
  readonly duplex: Instance;
  readonly write = new Pending();
  readonly final = new Pending();
  readonly close = new Pending();
  /** Whether the inner streams have come to an end by themselves. */
  isOver = false;
  #isDestroyed = false;

  /** @param tearDown Destroys the inner streams. It may hold the callback in `close`. */
  constructor(options: StreamOptions, tearDown: (error: Error | null, done: Done) => void) {
    this.duplex = new Duplex(options);
    this.duplex._destroy = (reason, done) => {
      this.#isDestroyed = true;
      this.write.forget();
      this.final.forget();
      tearDown(reason ?? (this.isOver ? null : new AbortError()), done);
    };
  }

  writeTo(sink: Writable): void {
    this.duplex._write = (chunk, encoding, done) => {
      if (sink.write(chunk, encoding)) done();
      else this.write.hold(done);
    };
    this.duplex._final = (done) => {
      sink.end();
      this.final.hold(done);
    };
    sink.on("drain", () => this.write.answer());
  }

  readFrom(source: Readable): void {
    let isWaiting = false;
    const pull = (): void => {
      for (;;) {
        const chunk = source.read();
        isWaiting = chunk === null;
        if (isWaiting || !this.duplex.push(chunk)) return;
      }
    };
    this.duplex._read = pull;
    source.on("readable", () => {
      if (isWaiting && !this.#isDestroyed) pull();
    });
    source.on("end", () => this.duplex.push(null));
  }
}
