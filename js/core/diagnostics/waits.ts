// Tells the recorder which of the user's functions are suspended, and where.
import { addAwait, resume, suspend } from "native:diagnostics";
import type { AwaitObserver, AwaitSite } from "./hooks.ts";
import { isExempt, toSite } from "./sites.ts";

const ids = new WeakMap<AwaitSite, number>();

function idOf(site: AwaitSite): number {
  let id = ids.get(site);
  if (id === undefined) {
    id = addAwait(toSite(site), site.functionName, site.isTopLevel, isExempt(site));
    ids.set(site, id);
  }
  return id;
}

export const awaitObserver: AwaitObserver = {
  suspending: (call, site, awaitedBy) => suspend(call, idOf(site), awaitedBy),
  resuming: resume,
};
