// node:domain, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("domain", { _stack: [], active: null });
