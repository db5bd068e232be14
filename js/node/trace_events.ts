// node:trace_events, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("trace_events", { getEnabledCategories: (): undefined => undefined });
