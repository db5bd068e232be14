// An async interval that a signal cancels.
import { setInterval as beats } from "node:timers/promises";

const shutdown = new AbortController();
setTimeout(() => shutdown.abort("shutting down"), 700);

try {
  let polls = 0;
  for await (const name of beats(200, "poll", { signal: shutdown.signal })) {
    console.log(name, ++polls);
  }
} catch (error) {
  if (!shutdown.signal.aborted) throw error;
  console.log("stopped:", shutdown.signal.reason);
}
