import defer * as abortListeners from "../../web/abort-listener.ts";
import type { SignalLike, Subscription } from "../../web/abort-listener.ts";
import type { EventName } from "../../core/events/emitter.ts";
import { abortErrorOf, type EventSource, isEmitter, listen, liveSignal, unlisten } from "./sources.ts";

/** Resolves with the arguments of the next event. However it ends, it leaves no listener behind. */
export async function once(
  source: EventSource,
  type: EventName,
  options: { signal?: SignalLike } = {},
): Promise<unknown[]> {
  const signal = liveSignal(options);
  const heard = new Promise<unknown[]>((resolve, reject) => {
    // A target has no error events.
    const watchesErrors = type !== "error" && isEmitter(source);
    let subscription: Subscription | undefined;

    function stop(): void {
      if (watchesErrors) unlisten(source, "error", fail);
      subscription?.remove();
    }
    function succeed(...args: unknown[]): void {
      stop();
      resolve(args);
    }
    function fail(error: unknown): void {
      unlisten(source, type, succeed);
      stop();
      reject(error);
    }

    listen(source, type, succeed, true);
    if (watchesErrors) listen(source, "error", fail, true);
    if (signal !== undefined) subscription = abortListeners.onAbort(signal, () => fail(abortErrorOf(signal)));
  });
  // `return heard` would take the same two microtasks, but through Promise.prototype.then, which a script can patch.
  await undefined;
  return await heard;
}
