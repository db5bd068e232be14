// node:timers
import { defineLazy } from "../core/internal/primordials.ts";
import { clearImmediate, setImmediate } from "../core/timers/immediate.ts";
import { clearInterval, clearTimeout, setInterval, setTimeout } from "../core/timers/timeout.ts";
import defer * as promises from "./timers/promises.ts";

const timers = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
defineLazy(timers, "promises", () => promises.default, true);

export default timers;
