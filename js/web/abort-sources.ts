// How the signals of AbortSignal.timeout() and AbortSignal.any() learn of an abort, and why they do not leak.
//
// A *source* is something that can abort: a controller's signal, or a timer. A *follower* is a signal that aborts when
// one of its sources does. Following a follower means following its sources, so there are no chains.
//
// A source knows only the followers that have abort listeners. The others ask their sources when they are read, so an
// abandoned one is plain garbage. Weak references would do the same on paper, but what they leave behind outlives a
// collection, the engine sizes its heap by what survives, and memory grows with every cycle.
import { hooks } from "../core/diagnostics/hooks.ts";
import { QueuedFinalizationRegistry } from "../core/host/finalization.ts";
import { type List, newList, registerForCleanup, SafeSet, sortList } from "../core/internal/primordials.ts";
import defer * as background from "../core/timers/background.ts";
import { fire } from "./dispatch.ts";
import { DOMException } from "./dom-exception.ts";
import type { ListenerTable, ListenerWatcher } from "./listeners.ts";

type Timer = ReturnType<typeof background.setBackgroundTimeout>;

/** Orders the making of followers and the aborting of sources. */
let lastSerial = 0;

function newestFirst(left: Follower, right: Follower): number {
  return right.serial - left.serial;
}

export class Source {
  reason: unknown = undefined;
  /** Zero until the abort. */
  abortSerial = 0;
  #audience: SafeSet<Follower> | undefined = undefined;
  /** While the abort is being announced, the followers that have yet to hear of it, with the next one last. */
  #waiting: List<Follower> | undefined = undefined;

  /** Every follower reads as aborted before any listener runs. `origin` hears first, then followers, oldest first. */
  abort(reason: unknown, origin?: ListenerTable): void {
    this.reason = reason;
    this.abortSerial = ++lastSerial;
    const waiting = newList<Follower>();
    this.#audience?.forEach((follower) => {
      if (follower.cause() === this) waiting[waiting.length] = follower;
    });
    this.#audience = undefined;
    this.#waiting = sortList(waiting, newestFirst);

    if (origin !== undefined) fire(origin, "abort");
    let heardUpTo = 0;
    while (waiting.length > 0) {
      const follower = waiting[waiting.length - 1];
      waiting.length--;
      // One that gained its listener after its turn has missed the event.
      if (follower.serial <= heardUpTo) continue;
      heardUpTo = follower.serial;
      follower.announce();
    }
    this.#waiting = undefined;
  }

  admit(follower: Follower): void {
    if (this.abortSerial === 0) {
      this.#audience ??= new SafeSet();
      this.#audience.add(follower);
      hooks.observer?.signalHeard(this, true);
    } else if (this.#waiting !== undefined) {
      this.#waiting[this.#waiting.length] = follower;
      sortList(this.#waiting, newestFirst);
    }
  }

  dismiss(follower: Follower): void {
    if (this.#audience?.delete(follower)) hooks.observer?.signalHeard(this, this.#audience.size > 0);
  }
}

/** What signals hold a source by. A timer holds its source directly, and is cleared when the lease is collected. */
export class Lease {
  readonly source = new Source();
  /** The follower that took this last, which tells it that it has this source already. */
  lastTaker = 0;
}

const abandonedTimers = new QueuedFinalizationRegistry<Timer>((timer) => background.clearBackgroundTimeout(timer));

/** Apart from timerLease(), so that the timer's closure cannot see the lease. */
function abortAfter(source: Source, delay: number): Timer {
  return background.setBackgroundTimeout(() => {
    source.abort(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
  }, delay);
}

export function timerLease(delay: number): Lease {
  const lease = new Lease();
  const timer = abortAfter(lease.source, delay);
  hooks.observer?.signalTimed(lease.source, timer);
  registerForCleanup(abandonedTimers, lease, timer);
  return lease;
}

export class Follower implements ListenerWatcher {
  readonly serial = ++lastSerial;
  readonly #listeners: ListenerTable;
  readonly #leases: Lease[] = [];

  constructor(listeners: ListenerTable) {
    this.#listeners = listeners;
    listeners.watcher = this;
  }

  follow(lease: Lease): void {
    if (lease.lastTaker === this.serial) return;
    lease.lastTaker = this.serial;
    this.#leases[this.#leases.length] = lease;
  }

  followSourcesOf(other: Follower): void {
    for (let index = 0; index < other.#leases.length; index++) this.follow(other.#leases[index]);
  }

  /** The source that aborted first, if any has. */
  cause(): Source | undefined {
    let first: Source | undefined;
    for (let index = 0; index < this.#leases.length; index++) {
      const { source } = this.#leases[index];
      if (source.abortSerial > 0 && (first === undefined || source.abortSerial < first.abortSerial)) first = source;
    }
    return first;
  }

  listenedTo(type: string, listened: boolean): void {
    if (type !== "abort") return;
    if (listened) this.#join();
    else this.#leave();
  }

  announce(): void {
    this.#leave();
    fire(this.#listeners, "abort");
  }

  #join(): void {
    const cause = this.cause();
    if (cause !== undefined) cause.admit(this);
    else for (let index = 0; index < this.#leases.length; index++) this.#leases[index].source.admit(this);
  }

  #leave(): void {
    for (let index = 0; index < this.#leases.length; index++) this.#leases[index].source.dismiss(this);
  }
}
