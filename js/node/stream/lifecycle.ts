// How every stream begins and ends: `_construct`, destroy(), and the `error` and `close` events.
// A Duplex has two states, and these functions keep the two alike.
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as errors from "./errors.ts";
import type { SideState } from "./state.ts";
import type { Destroyable, Done } from "./types.ts";

type Failure = Error | null | undefined;
type SharedFlag = "constructed" | "destroyed" | "errorEmitted" | "closed" | "closeEmitted";

function either(stream: Destroyable, flag: SharedFlag | "autoDestroy" | "emitClose"): boolean {
  return !!(stream._writableState?.[flag] || stream._readableState?.[flag]);
}

function setBoth(stream: Destroyable, flag: SharedFlag, value: boolean): void {
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading) reading[flag] = value;
  if (writing) writing[flag] = value;
}

function mainState(stream: Destroyable): SideState {
  return (stream._writableState ?? stream._readableState) as SideState;
}

/** Only the first error is kept. */
export function recordError(stream: Destroyable, error: Failure): void {
  if (!error) return;
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading) reading.errored ||= error;
  if (writing) writing.errored ||= error;
}

function emitError(stream: Destroyable, error: Error): void {
  if (either(stream, "errorEmitted")) return;
  setBoth(stream, "errorEmitted", true);
  stream.emit("error", error);
}

function announceClose(stream: Destroyable, error: Failure): void {
  if (error) emitError(stream, error);
  setBoth(stream, "closeEmitted", true);
  if (either(stream, "emitClose")) stream.emit("close");
}

function tearDown(stream: Destroyable, reason: Failure, done: Done | undefined): void {
  let isOver = false;
  function onDestroyed(error: Failure): void {
    if (isOver) return;
    isOver = true;
    recordError(stream, error);
    setBoth(stream, "closed", true);
    if (typeof done === "function") done(error);
    nextTick(announceClose, stream, error);
  }
  try {
    stream._destroy(reason || null, onDestroyed);
  } catch (error) {
    onDestroyed(error as Error);
  }
}

export function destroy<Self extends Destroyable>(this: Self, error?: Failure, done?: Done): Self {
  if (either(this, "destroyed")) {
    if (typeof done === "function") done();
    return this;
  }
  recordError(this, error);
  setBoth(this, "destroyed", true);
  const state = mainState(this);
  if (state.constructed) tearDown(this, error, done);
  else state.postponedDestroy = (failure) => tearDown(this, errors.combine(error, failure), done);
  return this;
}

/**
 * Destroys the stream, or only reports the error if `autoDestroy` is off.
 * @param isInCall The script's own call is on the stack, so the event waits for a tick.
 */
export function fail(stream: Destroyable, error: Failure, isInCall = false): void {
  if (either(stream, "destroyed")) return;
  if (either(stream, "autoDestroy")) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (isInCall) nextTick(emitError, stream, error);
    else emitError(stream, error);
  }
}

/** Holds reads, writes and destroy() back until the stream's `_construct` has called back. */
export function construct<Self extends Destroyable>(stream: Self, begin: (stream: Self) => void): void {
  if (typeof stream._construct !== "function") return;
  let hasCalledBack = false;
  function onConstructed(error: Failure): void {
    if (hasCalledBack) {
      fail(stream, error ?? errors.calledTwice());
      return;
    }
    hasCalledBack = true;
    setBoth(stream, "constructed", true);
    const state = mainState(stream);
    if (state.destroyed) state.postponedDestroy?.(error);
    else if (error) fail(stream, error, true);
    else begin(stream);
  }

  setBoth(stream, "constructed", false);
  nextTick(() => {
    try {
      stream._construct?.((error) => nextTick(onConstructed, error));
    } catch (error) {
      nextTick(onConstructed, error);
    }
  });
}

/** The methods that Readable and Writable both have. */
export const lifecycleMethods = {
  _undestroy(this: Destroyable): void {
    this._readableState?.revive();
    this._writableState?.revive();
  },

  _destroy(error: Error | null, done: Done): void {
    done(error);
  },

  [Symbol.for("nodejs.rejection")](this: Destroyable, error: Error): void {
    this.destroy(error);
  },
};
