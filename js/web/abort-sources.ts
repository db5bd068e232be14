// Who keeps whom alive among the signals of AbortSignal.timeout() and AbortSignal.any().
//
// A *source* is something that can abort: a controller's signal, or a timer. A *follower* is a signal that aborts when
// one of its sources does. Following a follower means following its sources, so there are no chains.
//
// A source holds a follower's signal strongly only while that has abort listeners. Otherwise the signal can be
// collected; its follower then leaves its sources, and a timer that nothing follows is cleared.
import { type List, newList, SafeSet, weakRefDeref } from "../internal/primordials.ts";
import defer * as background from "../timers/background.ts";
import { type Removable, removeWhenCollected } from "./collection.ts";
import type { ListenerWatcher } from "./listeners.ts";

export class Source<Signal extends object> {
  readonly followers = new SafeSet<Follower<Signal>>();
  timer: ReturnType<typeof background.setBackgroundTimeout> | undefined = undefined;

  /** Detaches every follower from all its sources, and gives their signals in the order in which they joined. */
  takeSignals(): List<Signal> {
    const signals = newList<Signal>();
    this.followers.forEach((follower) => {
      const { signal } = follower;
      if (signal !== undefined) signals[signals.length] = signal;
      follower.remove();
    });
    return signals;
  }

  release(follower: Follower<Signal>): void {
    this.followers.delete(follower);
    if (this.timer === undefined || this.followers.size > 0) return;
    background.clearBackgroundTimeout(this.timer);
    this.timer = undefined;
  }
}

export class Follower<Signal extends object> implements Removable, ListenerWatcher {
  readonly #sources = newList<Source<Signal>>();
  readonly #weak: WeakRef<Signal>;
  #strong: Signal | undefined = undefined;

  constructor(signal: Signal) {
    this.#weak = new WeakRef(signal);
    removeWhenCollected(signal, this);
  }

  get signal(): Signal | undefined {
    return this.#strong ?? weakRefDeref(this.#weak);
  }

  follow(source: Source<Signal>): void {
    if (source.followers.has(this)) return;
    source.followers.add(this);
    this.#sources[this.#sources.length] = source;
  }

  followSourcesOf(other: Follower<Signal>): void {
    for (let index = 0; index < other.#sources.length; index++) this.follow(other.#sources[index]);
  }

  listenedTo(type: string, listened: boolean): void {
    if (type === "abort") this.#strong = listened ? this.signal : undefined;
  }

  remove(): void {
    for (let index = 0; index < this.#sources.length; index++) this.#sources[index].release(this);
    this.#sources.length = 0;
  }
}
