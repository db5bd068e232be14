// A site is the place of an await in its source, as one number. js/transform/awaits.ts writes them into the code.
import type { Position } from "../modules/interface.ts";

/** No source has as many bytes. */
const MOST_LINES = 2 ** 26 + 1;

export const NO_SITE = 0;
/** Stands for a `return`, whose value is awaited by whoever awaits the function. */
export const RETURNED = -1;

export function siteAt(line: number, column: number): number {
  return column * MOST_LINES + line;
}

export function positionOf(site: number): Position {
  const line = site % MOST_LINES;
  return { line, column: (site - line) / MOST_LINES };
}
