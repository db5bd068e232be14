// tickloop:diagnostics. Importing it starts the recording that --explain would have started.
import { listPending, listWaiting } from "native:diagnostics";
import { record } from "../core/diagnostics/recording.ts";

record();

/** Every armed timer, queued immediate, open handle and host keep-alive, oldest first. */
function pending(options?: { detailed?: boolean }): object[] {
  return listPending(options?.detailed === true);
}

/** The user's async functions that are suspended at an `await`, each before the one that waits for it. */
function waiting(): object[] {
  return listWaiting();
}

export default { pending, waiting };
