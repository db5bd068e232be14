// node:test/reporters, which is for run(). The reporters of --test-reporter are in report/.
import { withAbsent } from "../absent/exports.ts";

export default withAbsent("test/reporters", {});
