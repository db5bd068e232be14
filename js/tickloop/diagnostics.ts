// tickloop:diagnostics. Importing it starts the recording that --explain would have started.
import { report } from "../core/diagnostics/native.ts";
import { record } from "../core/diagnostics/recording.ts";

record();

/** Every armed timer, queued immediate, open handle and host keep-alive, oldest first. */
function pending(): object[] {
  return report().pending;
}

export default { pending };
