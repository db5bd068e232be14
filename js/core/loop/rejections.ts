// Finds promises that were rejected with no handler, and those that got one too late.
//
// The engine reports a rejection at the end of a drain of microtasks, but Node waits for the ticks that those queued,
// any of which may add a handler. So reports are kept until the checkpoint's end, and checked again there.
import { onUnhandledRejection, promiseIsHandled } from "native:inspect";
import { defineProperty, getPrototypeOf, newList } from "../internal/primordials.ts";
import defer * as policy from "../process/unhandled-rejections.ts";

export interface Rejection {
  readonly promise: Promise<unknown>;
  readonly reason: unknown;
  /** Counts from 1, once the rejection is known to be unhandled. */
  id: number;
  /** Whether it waits in `touched`, or has been reported as handled. */
  accountedFor: boolean;
}

const { deleteProperty } = Reflect;

let reported = newList<Rejection>();
let touched = newList<Rejection>();
let anyWaiting = false;
let lastId = 0;

onUnhandledRejection((promise, reason) => {
  reported[reported.length] = { promise, reason, id: 0, accountedFor: false };
  anyWaiting = true;
});

/** The engine does not report a late handler, but `then` and `await` both read the promise's constructor. */
function watchForHandler(rejection: Rejection): void {
  function get(): unknown {
    if (!rejection.accountedFor) {
      touched[touched.length] = rejection;
      rejection.accountedFor = true;
      anyWaiting = true;
    }
    return getPrototypeOf(rejection.promise)?.constructor;
  }
  defineProperty(rejection.promise, "constructor", { __proto__: null, get, configurable: true } as PropertyDescriptor);
}

function reportLateHandlers(): void {
  const rejections = touched;
  touched = newList();
  for (let index = 0; index < rejections.length; index++) {
    const rejection = rejections[index];
    rejection.accountedFor = promiseIsHandled(rejection.promise);
    if (!rejection.accountedFor) continue;
    deleteProperty(rejection.promise, "constructor");
    policy.reportHandled(rejection);
  }
}

function reportUnhandled(): void {
  const rejections = reported;
  reported = newList();
  // As in Node, the batch is settled first: a handler that a listener adds to a later promise comes too late.
  for (let index = 0; index < rejections.length; index++) {
    if (!promiseIsHandled(rejections[index].promise)) rejections[index].id = ++lastId;
  }
  for (let index = 0; index < rejections.length; index++) {
    const rejection = rejections[index];
    if (rejection.id === 0) continue;
    if (!promiseIsHandled(rejection.promise)) watchForHandler(rejection);
    policy.reportUnhandled(rejection);
  }
}

/** Returns whether there were any, in which case script may have run and queued more work. */
export function processRejections(): boolean {
  if (!anyWaiting) return false;
  anyWaiting = false;
  reportLateHandlers();
  reportUnhandled();
  return true;
}
