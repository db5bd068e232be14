import { QueuedFinalizationRegistry } from "../core/host/finalization.ts";
import { registerForCleanup, weakRefDeref } from "../core/internal/primordials.ts";

export interface Removable {
  remove(): void;
}

const registry = new QueuedFinalizationRegistry<WeakRef<Removable>>((entry) => weakRefDeref(entry)?.remove());

/**
 * Calls `entry.remove()` some time after `subject` is collected. The entry is held weakly, so it may refer to the
 * subject, and if it is collected first there was nothing left to remove it from.
 */
export function removeWhenCollected(subject: object, entry: Removable): void {
  registerForCleanup(registry, subject, new WeakRef(entry));
}
