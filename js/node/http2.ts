// node:http2, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";
import { constants } from "./absent/http2-constants.ts";

export default withAbsent("http2", { constants, sensitiveHeaders: Symbol("sensitiveHeaders") });
