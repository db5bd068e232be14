// node:sys, the old name of node:util.
import { issueWarning } from "../core/process/warnings.ts";
import util from "./util.ts";

issueWarning("sys is deprecated. Use `node:util` instead.", "DeprecationWarning", "DEP0025");

export default util;
