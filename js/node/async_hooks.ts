// Async context. Nothing here follows the life of each promise and timer, so there are no hooks.
import { withAbsent } from "./absent/exports.ts";
import { AsyncResource, executing } from "./async_hooks/resource.ts";
import { AsyncLocalStorage } from "./async_hooks/storage.ts";

/** Only an AsyncResource has an id. Elsewhere this is 0, as it is in Node's promise jobs while no hook is enabled. */
function executionAsyncId(): number {
  return executing.asyncId;
}

function triggerAsyncId(): number {
  return executing.triggerAsyncId;
}

export default withAbsent("async_hooks", { AsyncLocalStorage, AsyncResource, executionAsyncId, triggerAsyncId });
