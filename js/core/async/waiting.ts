// Which of the user's own async functions are suspended, and at which await. It loads only if something asks.
import { type AwaitSite, awaitHooks } from "../diagnostics/hooks.ts";
import { packageOf } from "../diagnostics/sites.ts";
import { frameOfAwait } from "../errors/format.ts";
import { Stamp } from "../internal/stamp.ts";
import { type AsyncCall, LONGEST_CHAIN, type Origin, tracking } from "./call.ts";
import type { Context } from "./current.ts";
import defer * as promises from "./promises.ts";

/** Null for a package's source. */
const sitesByOrigin = new WeakMap<Origin, Map<number, AwaitSite> | null>();
const suspended = new Set<AsyncCall>();
let lastId = 0;

function sitesOf({ origin }: AsyncCall): Map<number, AwaitSite> | null {
  if (origin === undefined) return null;
  let sites = sitesByOrigin.get(origin);
  if (sites === undefined) {
    sites = packageOf(origin.file) === "" ? new Map() : null;
    sitesByOrigin.set(origin, sites);
  }
  return sites;
}

/** For a call of the user's own. */
function siteOf(call: AsyncCall): AwaitSite {
  const sites = sitesOf(call) as Map<number, AwaitSite>;
  let site = sites.get(call.site);
  if (site === undefined) {
    const origin = call.origin as Origin;
    site = { ...frameOfAwait(origin, call.site), isTopLevel: origin.functionName === undefined };
    sites.set(call.site, site);
  }
  return site;
}

class Numbered extends Stamp {
  readonly #id = ++lastId;

  static idOf(call: object): number {
    return (#id in call ? call : new Numbered(call)).#id;
  }
}

const { idOf } = Numbered;

/** The nearest call of the user's own that awaits this one, or is about to. */
function ownAwaiterOf(call: AsyncCall): AsyncCall | undefined {
  let { awaiter } = call;
  for (let count = 0; awaiter !== undefined && awaiter !== call && count < LONGEST_CHAIN; count++) {
    if (sitesOf(awaiter) !== null) return awaiter;
    awaiter = awaiter.awaiter;
  }
  return undefined;
}

/** Returns whether noteResuming() must follow. */
export function noteSuspending(call: AsyncCall): boolean {
  if (sitesOf(call) === null) return false;
  const id = idOf(call);
  const awaiter = ownAwaiterOf(call);
  awaitHooks.observer?.suspending(id, siteOf(call), awaiter === undefined ? 0 : idOf(awaiter));
  if (tracking.isOn) suspended.add(call);
  return true;
}

/** What the call should await in place of `value`, so that work which a thenable starts belongs to that await. */
export function watchThenable(value: unknown, call: AsyncCall): unknown {
  // The engine may await a promise of a subclass without calling its `then`.
  if (!promises.mayBeThenable(value) || value instanceof Promise) return value;
  return promises.interceptThen(value, (callThen) => {
    awaitHooks.thenableAwait = { origin: call.origin as Origin, site: call.site, next: call.callers() };
    try {
      return callThen();
    } finally {
      awaitHooks.thenableAwait = undefined;
    }
  });
}

export function noteResuming(call: AsyncCall): void {
  awaitHooks.observer?.resuming(idOf(call));
  if (tracking.isOn) suspended.delete(call);
}

/** From now on, keeps the list for awaitsWhere(). That keeps alive each call that is never resumed. */
export function trackAwaits(): void {
  tracking.isOn = true;
}

function depthOf(call: AsyncCall): number {
  let depth = 0;
  for (let link = call.waitingCaller; link !== undefined && depth < LONGEST_CHAIN; link = link.waitingCaller) depth++;
  return depth;
}

/** The awaits at which calls are suspended in a context that passes the test, innermost first. */
export function awaitsWhere(test: (context: Context) => boolean): AwaitSite[] {
  const found = [...suspended].filter((call) => test(call.context));
  const ranked = found.map((call) => ({ call, depth: depthOf(call) }));
  return ranked.sort((left, right) => right.depth - left.depth).map(({ call }) => siteOf(call));
}
