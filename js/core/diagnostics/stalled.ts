// What a script is told when it ends with a top-level await still waiting.
import { settings } from "../internal/settings.ts";
import { printLine } from "../process/output.ts";
import { forEachImmediate } from "../timers/immediate.ts";
import { forEachTimer } from "../timers/table.ts";

/** Nothing holds the loop any more, so whatever is still armed is dropped. */
function describeDropped(): string {
  let count = 0;
  forEachTimer(() => count++);
  forEachImmediate(() => count++);
  if (count === 0) return "No unref'd timers were dropped.";
  return count === 1
    ? "1 unref'd timer was dropped, and may be what it was waiting for."
    : `${count} unref'd timers were dropped, and one may be what it was waiting for.`;
}

export function reportStalledAwait(modules: string[]): void {
  for (let index = 0; index < modules.length; index++) {
    printLine("warn", `Warning: Detected unsettled top-level await at ${modules[index]}`);
  }
  const hint = settings.recordsSites ? "" : " Run with --explain to see what was left pending.";
  printLine("warn", `${describeDropped()}${hint}`);
}

/** The status stays as it is, so without this a script whose checks come last would pass in silence. */
export function reportAwaitCutShort(modules: string[]): void {
  if (!settings.printWarnings) return;
  for (let index = 0; index < modules.length; index++) {
    printLine(
      "warn",
      `Warning: --until cut short the top-level await at ${modules[index]}, so the code after it never ran.`,
    );
  }
}
