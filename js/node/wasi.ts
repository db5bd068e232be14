// node:wasi, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("wasi", {});
