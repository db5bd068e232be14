// One call of an async function, from its start to its end. js/transform/awaits.ts writes the code that drives it.
//
// Nothing tells which promise is a call's own, so who awaits whom is worked out from the source. A call that starts
// while another evaluates the operand of an await, or a variable that it will await, is awaited there.
import { awaitHooks } from "../diagnostics/hooks.ts";
import defer * as stacks from "../errors/stack.ts";
import { defineHidden } from "../internal/primordials.ts";
import { type Context, current } from "./current.ts";
import defer * as iteration from "./iteration.ts";
import defer * as promises from "./promises.ts";
import { NO_SITE, RETURNED } from "./site.ts";
import defer * as waiting from "./waiting.ts";

/** A function of a source's. */
export interface Origin {
  readonly sourceId: string;
  readonly file: string;
  /** Undefined for a module's top level. */
  readonly functionName: string | undefined;
}

/** A caller that awaits, as it stood when a stack was captured. */
export interface Awaiter {
  readonly origin: Origin;
  readonly site: number;
  readonly next: Awaiter | undefined;
}

/** Bounds each walk along awaiters, which can form a circle. */
export const LONGEST_CHAIN = 200;

/** Whether js/core/async/waiting.ts keeps its list even with no observer. */
export const tracking = { isOn: false };

const RUNNING = 0;
const AT_AWAIT = 1;
/** The same, and js/core/async/waiting.ts has been told. */
const AT_NOTED_AWAIT = 2;
const AT_YIELD = 3;

export class AsyncCall {
  // Six fields make a 64-byte object, which is one cache miss for each await. They are assigned in the constructor,
  // which is how the engine learns to keep them inside it.
  /** Undefined for a built-in. */
  declare readonly origin: Origin | undefined;
  declare state: number;
  /** Where it is suspended, or while it runs, where it will await the calls that start now. */
  declare site: number;
  /** It awaits this call for as long as it is suspended at `awaitedAt`. */
  declare awaiter: AsyncCall | undefined;
  declare awaitedAt: number;
  /** While it runs: the call beneath it on the stack, or null if a promise job has resumed it. */
  declare outer: AsyncCall | undefined | null;
  /** While it is suspended: the context to go on in. A call gets this field only when it has one. */
  declare context: Context;

  static {
    defineHidden(AsyncCall.prototype, "context", undefined);
  }

  constructor(origin: Origin | undefined) {
    this.origin = origin;
    this.state = RUNNING;
    this.site = NO_SITE;
    this.awaiter = undefined;
    this.awaitedAt = NO_SITE;
    this.outer = undefined;
    this.#runOnTop();
  }

  /** For a call that the running code has started, or has asked for its next value. */
  #runOnTop(): void {
    const outer = current.call;
    this.outer = outer;
    current.call = this;
    if (outer === undefined || outer.site === NO_SITE) {
      this.awaiter = undefined;
    } else if (outer.site === RETURNED) {
      this.awaiter = outer.awaiter;
      this.awaitedAt = outer.awaitedAt;
    } else {
      this.awaiter = outer;
      this.awaitedAt = outer.site;
    }
  }

  /** As in Node, a store that the call enters stays entered for its caller, but not for the next job. */
  #stop(): void {
    if (this.outer === null) current.context = null;
    current.call = this.outer ?? undefined;
    this.outer = undefined;
  }

  #suspend(value: unknown, site: number, state: number): unknown {
    if (this.state !== RUNNING) this.resume();
    let awaited = value;
    if (current.context) {
      awaited = promises.thenableInContext(value, current.context);
      this.context = current.context;
    }
    this.site = site;
    const isWatched = state === AT_AWAIT && (awaitHooks.observer !== undefined || tracking.isOn);
    this.state = isWatched && waiting.noteSuspending(this) ? AT_NOTED_AWAIT : state;
    if (this.state === AT_NOTED_AWAIT) awaited = waiting.watchThenable(awaited, this);
    this.#stop();
    return awaited;
  }

  wait(value: unknown, site: number): unknown {
    return this.#suspend(value, site, AT_AWAIT);
  }

  yield(value: unknown, site: number): unknown {
    return this.#suspend(value, site, AT_YIELD);
  }

  /** Does nothing if it is running, so each `catch` and `finally` calls it. */
  resume(value?: unknown, nextSite?: number): unknown {
    this.site = nextSite ?? NO_SITE;
    if (this.state === RUNNING) return value;
    if (this.state === AT_NOTED_AWAIT) waiting.noteResuming(this);
    // A generator that waits for next() goes on in the context of that caller.
    if (this.state === AT_YIELD && (current.context !== null || current.call !== undefined)) {
      this.#runOnTop();
    } else {
      this.outer = null;
      current.call = this;
      current.context = this.context;
    }
    this.state = RUNNING;
    if (this.context) this.context = undefined;
    return value;
  }

  /** For the value of a variable that it will await. */
  started(value: unknown): unknown {
    this.site = NO_SITE;
    return value;
  }

  returned(value: unknown): unknown {
    this.site = NO_SITE;
    return current.context ? promises.thenableInContext(value, current.context) : value;
  }

  iterate(iterable: unknown, site: number): unknown {
    return new iteration.AwaitedIterator(iterable, this, site, false);
  }

  delegate(iterable: unknown, site: number): unknown {
    return new iteration.AwaitedIterator(iterable, this, site, true);
  }

  fail(error: unknown): unknown {
    this.resume();
    try {
      stacks.adoptEngineError(error);
    } catch {
      // After a stack overflow there may be no room for that.
    }
    return error;
  }

  leave(): void {
    this.resume();
    this.#stop();
    this.awaiter = undefined;
  }

  /** The caller that is suspended until this call ends, if it is known. */
  get waitingCaller(): AsyncCall | undefined {
    const { awaiter } = this;
    return awaiter?.site === this.awaitedAt && awaiter.state !== RUNNING ? awaiter : undefined;
  }

  /** For the innermost running call: the callers that await the outermost, which the engine's stack ends with. */
  awaiters(): Awaiter | undefined {
    let call: AsyncCall = this;
    while (call.outer) call = call.outer;
    return call.outer === null ? call.callers() : undefined;
  }

  /** The callers that are suspended until this call ends, nearest first. */
  callers(): Awaiter | undefined {
    let call: AsyncCall | undefined = this;
    let first: Awaiter | undefined;
    let last: { next: Awaiter | undefined } | undefined;
    for (let count = 0; count < LONGEST_CHAIN; count++) {
      call = call.waitingCaller;
      if (call === undefined) break;
      if (call.origin === undefined) continue;
      const awaiter = { origin: call.origin, site: call.site, next: undefined };
      if (last === undefined) first = awaiter;
      else last.next = awaiter;
      last = awaiter;
    }
    return first;
  }
}
