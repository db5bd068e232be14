// Which step the running code belongs to. It is a store in the async context, so it follows all that the step starts.
import { type Context, current, runInContext, type Stores } from "../../core/async/current.ts";
import { carryContext } from "../../core/async/promises.ts";
import type { Step } from "./step.ts";

const KEY = {};

/** Undefined for the file's own code, outside any test, suite or hook. */
export function ownerIn(context: Context): Step | undefined {
  return context?.get(KEY) as Step | undefined;
}

export function currentOwner(): Step | undefined {
  return ownerIn(current.context);
}

/** `outer` has the script's own stores. */
export function runAs<Result>(owner: Step, outer: Context, work: () => Result): Result {
  carryContext();
  const stores: Stores = new Map(outer ?? []);
  return runInContext(stores.set(KEY, owner), work);
}
