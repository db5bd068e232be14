// The script's side of every kind of handle. The native half is src/io/handles.hpp.
//
// C++ knows each only by its id, and roots nothing: the table here is what keeps an open handle's owner alive.
import { close, setReferenced } from "native:handles";
import { type Context, current } from "../async/current.ts";
import { noteHandleOpened, noteHandleUnrefed } from "../diagnostics/handles.ts";
import { create, SafeMap } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { dispatch } from "../loop/dispatch.ts";
import { nextTick } from "../loop/ticks.ts";

type Listeners = Record<string, ((...values: unknown[]) => void) | undefined>;

const open = new SafeMap<number, Handle<object>>();

/** `Notices` is the interface of that name in the binding of the handle's kind. */
export class Handle<Notices extends object> {
  readonly id: number;
  /** Once it is being closed, a handle gets no more of these. */
  readonly on: Partial<Notices> = create(null);
  onClosed: (() => void) | undefined;
  /** The async context that its notices come in. */
  context: Context = current.context;

  constructor(id: number) {
    this.id = id;
    open.set(id, this);
    noteHandleOpened(id);
  }

  ref(): void {
    setReferenced(this.id, true);
  }

  unref(): void {
    if (settings.unrefReleasesLoop) this.rest();
  }

  /** Stops holding the loop in every profile, as a connection that is only kept for later must. */
  rest(): void {
    noteHandleUnrefed(this.id);
    setReferenced(this.id, false);
  }

  close(onClosed?: () => void): void {
    this.onClosed = onClosed;
    if (onClosed !== undefined) this.context = current.context;
    // The handle is gone already if the script once ran out of work, and its host has given it more.
    if (!close(this.id)) nextTick(deliver, this.id, "closed");
  }
}

function deliver(
  id: number,
  notice: string,
  first?: unknown,
  second?: unknown,
  third?: unknown,
  fourth?: unknown,
): void {
  const handle = open.get(id);
  if (handle === undefined) return;
  current.context = handle.context ?? undefined;
  if (notice === "closed") {
    open.delete(id);
    handle.onClosed?.();
  } else {
    (handle.on as Listeners)[notice]?.(first, second, third, fourth);
  }
}

/** What C++ calls for each notice. */
export function receiveNotice(...idNoticeAndValues: unknown[]): void {
  dispatch(deliver, idNoticeAndValues, false);
}
