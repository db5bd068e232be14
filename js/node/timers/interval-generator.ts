// The node profile's interval iterator: an async generator, so return() waits its turn behind a pending next().
import type { SignalLike } from "../../web/abort-listener.ts";
import { Beats } from "./beats.ts";
import { abortError } from "./wait.ts";

export async function* iterateInterval<Value>(after: unknown, value: Value, options: unknown): AsyncGenerator<Value> {
  let wake: (() => void) | undefined;
  const beats = new Beats(after, options, () => wake?.());
  const { signal } = beats;
  try {
    while (!signal?.aborted && !beats.heardAbort) {
      if (beats.unread === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      // Beats that came before an abort are still handed out.
      for (; beats.unread > 0; beats.unread--) yield value;
    }
    throw abortError(signal as SignalLike);
  } finally {
    beats.stop();
  }
}
