// node:inspector/promises, which tickloop leaves out.
import { withAbsent } from "../absent/exports.ts";
import inspector from "../inspector.ts";

export default withAbsent("inspector/promises", { close: inspector.close, url: inspector.url });
