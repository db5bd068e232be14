// node:repl, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("repl", { REPL_MODE_SLOPPY: Symbol("repl-sloppy"), REPL_MODE_STRICT: Symbol("repl-strict") });
