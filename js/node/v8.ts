// node:v8, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("v8", { startupSnapshot: { isBuildingSnapshot: (): boolean => false } });
