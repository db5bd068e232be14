// One call of an async function, from its start to its end. js/transform/awaits.ts writes the code that drives it.
//
// Nothing tells which promise is a call's own, so who awaits whom is worked out from the source. A call that starts
// while another evaluates the operand of an await, or a variable that it will await, is awaited there.
import { awaitHooks } from "../diagnostics/hooks.ts";
import { adoptEngineError } from "../errors/stack.ts";
import { type Context, current } from "./current.ts";
import defer * as iteration from "./iteration.ts";
import defer * as promises from "./promises.ts";
import { NO_SITE, RETURNED } from "./site.ts";
import defer * as waiting from "./waiting.ts";

/** The source that a function is in. */
export interface Origin {
  readonly id: string;
  readonly name: string;
}

/** A caller that awaits, as it stood when a stack was captured. */
export interface Awaiter {
  readonly origin: Origin;
  readonly name: string;
  readonly site: number;
  readonly next: Awaiter | undefined;
}

/** Bounds each walk along awaiters, which can form a circle. */
export const LONGEST_CHAIN = 200;

/** Whether js/core/async/waiting.ts keeps its list even with no observer. */
export const tracking = { isOn: false };

const RUNNING = 0;
const AT_AWAIT = 1;
const AT_YIELD = 2;

export class AsyncCall {
  // Assigned in the constructor, which is how the engine learns to keep them inside the object.
  /** Undefined for a built-in. */
  declare readonly origin: Origin | undefined;
  /** Undefined for a module's top level. */
  declare readonly name: string | undefined;
  declare state: number;
  /** Where it is suspended. */
  declare site: number;
  /** Where it will await the calls that start now. */
  declare expecting: number;
  /** It awaits this call for as long as it is suspended at `awaitedAt`. */
  declare awaiter: AsyncCall | undefined;
  declare awaitedAt: number;
  /** While it runs: the call beneath it on the stack, or null if a promise job has resumed it. */
  declare outer: AsyncCall | undefined | null;
  /** While it is suspended: the context to go on in. */
  declare context: Context;
  /** What js/core/async/waiting.ts knows it by, or 0. */
  declare id: number;

  constructor(origin: Origin | undefined, name: string | undefined) {
    this.origin = origin;
    this.name = name;
    this.state = RUNNING;
    this.site = NO_SITE;
    this.expecting = NO_SITE;
    this.awaiter = undefined;
    this.awaitedAt = NO_SITE;
    this.outer = undefined;
    this.context = undefined;
    this.id = 0;
    this.#runOnTop();
  }

  /** For a call that the running code has started, or has asked for its next value. */
  #runOnTop(): void {
    const outer = current.call;
    this.outer = outer;
    current.call = this;
    if (outer === undefined || outer.expecting === NO_SITE) {
      this.awaiter = undefined;
    } else if (outer.expecting === RETURNED) {
      this.awaiter = outer.awaiter;
      this.awaitedAt = outer.awaitedAt;
    } else {
      this.awaiter = outer;
      this.awaitedAt = outer.expecting;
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
    const { context } = current;
    const awaited = context ? promises.thenableInContext(value, context) : value;
    this.context = context;
    this.site = site;
    if (state === AT_AWAIT && (awaitHooks.observer !== undefined || tracking.isOn)) waiting.noteSuspending(this);
    this.state = state;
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
  resume(value?: unknown, expecting?: number): unknown {
    this.expecting = expecting ?? NO_SITE;
    if (this.state === RUNNING) return value;
    if (this.id !== 0 && this.state === AT_AWAIT) waiting.noteResuming(this);
    // A generator that waits for next() goes on in the context of that caller.
    if (this.state === AT_YIELD && (current.context !== null || current.call !== undefined)) {
      this.#runOnTop();
    } else {
      this.outer = null;
      current.call = this;
      current.context = this.context ?? undefined;
    }
    this.state = RUNNING;
    this.site = NO_SITE;
    this.context = undefined;
    return value;
  }

  /** For the value of a variable that it will await. */
  started(value: unknown): unknown {
    this.expecting = NO_SITE;
    return value;
  }

  returned(value: unknown): unknown {
    this.expecting = NO_SITE;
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
    return adoptEngineError(error);
  }

  leave(): void {
    this.resume();
    this.#stop();
    this.awaiter = undefined;
  }

  /** The caller that is suspended until this call ends, if it is known. */
  get waitingCaller(): AsyncCall | undefined {
    return this.awaiter?.site === this.awaitedAt ? this.awaiter : undefined;
  }

  /** For the innermost running call: the callers that await the outermost, which the engine's stack ends with. */
  awaiters(): Awaiter | undefined {
    let call: AsyncCall | undefined = this;
    while (call.outer) call = call.outer;
    if (call.outer !== null) return undefined;

    let first: Awaiter | undefined;
    let last: { next: Awaiter | undefined } | undefined;
    for (let count = 0; count < LONGEST_CHAIN; count++) {
      call = call.waitingCaller;
      if (call === undefined) break;
      if (call.origin === undefined) continue;
      const awaiter = { origin: call.origin, name: call.name ?? "", site: call.site, next: undefined };
      if (last === undefined) first = awaiter;
      else last.next = awaiter;
      last = awaiter;
    }
    return first;
  }
}
