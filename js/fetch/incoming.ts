// The part of a response's body that has come and has not been read. It asks its source to wait when that is enough.
import type { Feed } from "./body.ts";
import type { Signal } from "./undici/state.ts";

const MOST_UNREAD_BYTES = 64 * 1024;

export interface Source {
  /** The reader wants more. */
  resume(): void;
  cancel(reason: unknown): void;
}

export class Incoming implements Feed {
  readonly #source: Source;
  /** Nothing listens to it once the last byte has come, yet an abort still spoils what has not been read. */
  readonly #signal: Signal | null;
  #chunks: Uint8Array[] = [];
  #size = 0;
  #state: "open" | "ended" | "failed" = "open";
  #error: unknown;
  #wake: (() => void) | undefined;
  #onFailure: ((error: unknown) => void) | undefined;

  constructor(source: Source, signal: Signal | null) {
    this.#source = source;
    this.#signal = signal;
  }

  /** Returns whether there is room for more. */
  push(chunk: Uint8Array): boolean {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    this.#notify();
    return this.#size < MOST_UNREAD_BYTES;
  }

  end(): void {
    this.#state = "ended";
    this.#notify();
  }

  fail(error: unknown): void {
    this.#state = "failed";
    this.#error = error;
    this.#chunks = [];
    this.#notify();
    this.#onFailure?.(error);
  }

  async read(): Promise<Uint8Array | undefined> {
    if (this.#chunks.length === 0 && this.#state === "open") {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        this.#source.resume();
      });
    }
    if (this.#state === "failed") throw this.#error;
    if (this.#signal?.aborted) throw this.#signal.reason;
    const chunk = this.#chunks.shift();
    this.#size -= chunk?.length ?? 0;
    return chunk;
  }

  takeWhole(): Uint8Array[] | undefined {
    return this.#state === "ended" && !this.#signal?.aborted ? this.#chunks.splice(0) : undefined;
  }

  cancel(reason: unknown): void {
    this.#source.cancel(reason);
    this.#chunks = [];
  }

  watch(onFailure: (error: unknown) => void): void {
    if (this.#state === "failed") onFailure(this.#error);
    else this.#onFailure = onFailure;
  }

  #notify(): void {
    this.#wake?.();
    this.#wake = undefined;
  }
}
