// Ties a handle or a request to the user's code. `id` is that of its loop::Ledger::Entry, which says
// everything else about it. These cost nothing unless sites are being recorded.
import { hooks } from "./hooks.ts";

/** The user's line that made something which, like a file's stream, begins its requests by itself. */
export class CreationSite {
  static current: number | undefined;
  readonly #place = hooks.observer?.placeOfCaller();

  /** Whatever `action` opens is reported at that line. */
  begin(action: () => void): void {
    const outer = CreationSite.current;
    CreationSite.current = this.#place;
    try {
      action();
    } finally {
      CreationSite.current = outer;
    }
  }
}

/** Call it once the entry exists, while the code that asked for the handle is still on the stack. */
export function noteHandleOpened(id: number): void {
  hooks.observer?.handleOpened(id, CreationSite.current);
}

export function noteHandleUnrefed(id: number): void {
  hooks.observer?.handleUnrefed(id);
}
