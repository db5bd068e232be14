// An interval whose beats are counted, never queued, for an async iterator to hand out.
import type { SignalLike, Subscription } from "../../web/abort-listener.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import { coerceDelay } from "../../core/timers/delay.ts";
import { cancel, startTimer, type Timeout } from "../../core/timers/timeout.ts";
import { readOptions, timerFlags, validateDelay } from "./wait.ts";

export class Beats {
  unread = 0;
  readonly signal: SignalLike | undefined;
  /** Whether an `abort` event came, which a script can also dispatch on a signal that goes on. */
  heardAbort = false;
  readonly #interval: Timeout;
  #subscription: Subscription | undefined;

  /** Starts the interval, or throws for bad arguments. `onChange` is called after each beat, and on an abort. */
  constructor(after: unknown, options: unknown, onChange: () => void) {
    validateDelay(after);
    const wait = readOptions(options);
    const delay = coerceDelay(after);
    const beat = (): void => {
      this.unread++;
      onChange();
    };
    this.signal = wait.signal;
    this.#interval = startTimer(beat, delay, undefined, delay, timerFlags(wait));
    if (this.signal === undefined) return;
    try {
      this.#subscription = aborts.onAbort(this.signal, () => {
        this.heardAbort = true;
        this.stop();
        onChange();
      });
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  /** Frees the interval and the listener. */
  stop(): void {
    cancel(this.#interval);
    this.#subscription?.remove();
  }
}
