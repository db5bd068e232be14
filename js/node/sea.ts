// node:sea, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("sea", { isSea: (): boolean => false });
