// For use-the-core.cjs.
import { setTimeout } from "node:timers";

export const meta = import.meta;
export const doubled: number = 2 * setTimeout.length;
