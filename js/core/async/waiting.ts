// Which of the user's own async functions are suspended, and at which await. It loads only if something asks.
import { type AwaitSite, awaitHooks } from "../diagnostics/hooks.ts";
import { frameAt } from "../errors/frames.ts";
import { arraySort, stringIndexOf } from "../internal/primordials.ts";
import { native } from "../modules/native.ts";
import { type AsyncCall, LONGEST_CHAIN, type Origin, tracking } from "./call.ts";
import type { Context } from "./current.ts";
import { positionOf } from "./site.ts";

/** Null for a package's source. */
const sitesByOrigin = new WeakMap<Origin, Map<number, AwaitSite> | null>();
const suspended = new Set<AsyncCall>();
let lastId = 0;

function sitesOf({ origin }: AsyncCall): Map<number, AwaitSite> | null {
  if (origin === undefined) return null;
  let sites = sitesByOrigin.get(origin);
  if (sites === undefined) {
    sites = stringIndexOf(origin.name, "/node_modules/") < 0 ? new Map() : null;
    sitesByOrigin.set(origin, sites);
  }
  return sites;
}

/** For a call of the user's own. */
function siteOf(call: AsyncCall): AwaitSite {
  const sites = sitesOf(call) as Map<number, AwaitSite>;
  let site = sites.get(call.site);
  if (site === undefined) {
    const { id } = call.origin as Origin;
    const { line, column } = positionOf(call.site);
    site = { ...frameAt(id, native.fromInterface(id, line, column), call.name), isTopLevel: call.name === undefined };
    sites.set(call.site, site);
  }
  return site;
}

function idOf(call: AsyncCall): number {
  call.id ||= ++lastId;
  return call.id;
}

/** The nearest call of the user's own that awaits this one, or is about to. */
function ownAwaiterOf(call: AsyncCall): AsyncCall | undefined {
  let { awaiter } = call;
  for (let count = 0; awaiter !== undefined && awaiter !== call && count < LONGEST_CHAIN; count++) {
    if (sitesOf(awaiter) !== null) return awaiter;
    awaiter = awaiter.awaiter;
  }
  return undefined;
}

export function noteSuspending(call: AsyncCall): void {
  if (sitesOf(call) === null) return;
  const id = idOf(call);
  const awaiter = ownAwaiterOf(call);
  awaitHooks.observer?.suspending(id, siteOf(call), awaiter === undefined ? 0 : idOf(awaiter));
  if (tracking.isOn) suspended.add(call);
}

export function noteResuming(call: AsyncCall): void {
  awaitHooks.observer?.resuming(call.id);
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
  const found: { site: AwaitSite; depth: number }[] = [];
  suspended.forEach((call) => {
    if (test(call.context)) found[found.length] = { site: siteOf(call), depth: depthOf(call) };
  });
  arraySort(found, (left, right) => right.depth - left.depth);
  const sites: AwaitSite[] = [];
  for (let index = 0; index < found.length; index++) sites[index] = found[index].site;
  return sites;
}
