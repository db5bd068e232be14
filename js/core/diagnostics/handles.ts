// Ties a handle or a request to the user's code. `id` is that of its loop::Ledger::Entry, which says
// everything else about it. These cost nothing unless sites are being recorded.
import { hooks } from "./hooks.ts";

/** Call it once the entry exists, while the code that asked for the handle is still on the stack. */
export function noteHandleOpened(id: number): void {
  hooks.observer?.handleOpened(id);
}

export function noteHandleUnrefed(id: number): void {
  hooks.observer?.handleUnrefed(id);
}
