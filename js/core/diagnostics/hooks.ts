// Where timers and the loop say what they do, if anything is listening. Until `observer` is set a hook is at most one
// load and a branch, and its arguments are not evaluated.
import type { Awaiter } from "../async/call.ts";
import type { Immediate } from "../timers/immediate.ts";
import type { Timer } from "../timers/table.ts";
import type { RequestNote } from "./requests.ts";

export type Work = Timer | Immediate;

/** Each call comes before the change that it announces, so one that overflows the stack leaves both sides as they were. */
export interface Observer {
  /** A timer is armed, or its deadline moves. The arguments are those of arm() in timers/table.ts. */
  arming(timer: Timer, delay: number, time: number): void;
  queuing(immediate: Immediate): void;
  /** Called only when hasRef() is about to change. */
  changingRef(work: Work, hasRef: boolean): void;
  /** It is cleared, or has run for the last time. */
  releasing(work: Work): void;
  /** A callback begins: that of `work`, or else one that C++ dispatches. */
  calling(work?: Work): void;
  /** The callback and its checkpoint are over. */
  settled(): void;

  /** `timer`, which is armed, will abort the signals that follow `source`. */
  signalTimed(source: object, timer: Timer): void;
  signalHeard(source: object, hasListener: boolean): void;

  /** Gives the getter to use in place of `get`, for a binding that one module imports from another. */
  watchImport(get: () => unknown, importer: string, exporter: string): () => unknown;

  /** The recorder's id for the place of the running code. */
  placeOfCaller(): number;
  handleOpened(id: number, place: number | undefined): void;
  handleUnrefed(id: number): void;
  requestMade(method: string, url: string): RequestNote;

  /** The script is about to end itself. */
  exiting(): void;
}

export const hooks: { observer: Observer | undefined } = { observer: undefined };

/** An `await`, `for await` or `await using` in the user's own code. There is one object for each, so it can be a key. */
export interface AwaitSite {
  /** Empty for a nameless function and for a module's top level. */
  readonly functionName: string;
  readonly isTopLevel: boolean;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly sourceLine: string;
}

/** Hears of the user's own async functions, and not those of packages. Each call of one has an id, from 1 up. */
export interface AwaitObserver {
  /**
   * @param awaitedBy The call that awaits this one or is about to, or 0. That one's id is always another, but it may
   * not be suspended yet, or any more.
   */
  suspending(call: number, site: AwaitSite, awaitedBy: number): void;
  /** Follows each suspending(), unless the wait never ends. */
  resuming(call: number): void;
}

export const awaitHooks = {
  observer: undefined as AwaitObserver | undefined,
  /** While the `then` of an object that only resembles a promise runs: the user's await that it was given to. */
  thenableAwait: undefined as Awaiter | undefined,
};

/** What node:test has to know of the script as a whole. */
export interface TestObserver {
  loading(module: string): void;
  /** The entry may have run to its end. */
  evaluated(): void;
  /** Nothing holds the loop. It returns true, having seen to it that something does, to put off `beforeExit`. */
  idle(): boolean;
  /** The three ends, each before the `exit` event but the second: out of work, by a call, and by an uncaught error. */
  ending(): void;
  /** Returns the status to exit with. */
  exiting(status: number): number;
  crashing(error: unknown): void;
}

export const testHooks: { observer: TestObserver | undefined } = { observer: undefined };
