// node:inspector, which tickloop leaves out. No inspector is ever open, so none has an address or needs closing.
import { withAbsent } from "./absent/exports.ts";

export default withAbsent("inspector", { close(): void {}, url: (): undefined => undefined });
