// stream.duplexPair(): two Duplexes, each of which reads what the other writes.
import { nextTick } from "../../core/loop/ticks.ts";
import { Duplex } from "./duplex.ts";
import { Pending } from "./join.ts";
import type { Chunk, Done } from "./types.ts";

class DuplexSide extends Duplex {
  #other = this as DuplexSide;
  /** The other side's write, which is done once this side wants more. */
  readonly #incoming = new Pending();

  static pair(options: object | undefined): [DuplexSide, DuplexSide] {
    const first = new DuplexSide(options);
    const second = new DuplexSide(options);
    first.#other = second;
    second.#other = first;
    return [first, second];
  }

  override _read(): void {
    this.#incoming.answer();
  }

  override _write(chunk: Chunk, _encoding: string, done: Done): void {
    if (chunk.length === 0) {
      nextTick(done);
      return;
    }
    this.#other.push(chunk);
    this.#other.#incoming.hold(done);
  }

  override _final(done: Done): void {
    this.#other.on("end", done);
    this.#other.push(null);
  }

  override _destroy(error: Error | null, done: Done): void {
    const other = this.#other;
    if (!other.destroyed) {
      nextTick(() => {
        if (other.destroyed) return;
        // The error is this side's own. The other may have no listener for it.
        if (error) other.destroy();
        else other.push(null);
      });
    }
    done(error);
  }
}

export const duplexPair = DuplexSide.pair;
