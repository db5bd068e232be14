// The app profile's `Script` global, and the module `scripting` that exports it.
import { stringify } from "../../core/internal/primordials.ts";
import { endScript } from "../../core/process/lifecycle.ts";

const Script = {
  /** Ends the script at once. A result that JSON cannot hold throws, and the script goes on. */
  exit(result?: unknown): never {
    return endScript(0, stringify(result));
  },
};

export default { Script };
