// What `--test --explore` adds to a report. The workers do the searching.
import type { Search } from "../../node/test/events.ts";
import { failsRun, hasOwnProblem, type Item } from "../../node/test/report/results.ts";
import { counted } from "../../node/test/report/style.ts";

/** The same item, with `finding` on its first failure. Undefined if it has none. */
export function withFinding(item: Item, finding: string): Item | undefined {
  if (typeof item === "string") return undefined;
  for (const [index, inner] of item.contents.entries()) {
    const marked = withFinding(inner, finding);
    if (marked !== undefined) return { ...item, contents: item.contents.with(index, marked) };
  }
  if (!failsRun(item) || !hasOwnProblem(item)) return undefined;
  return { ...item, problems: item.problems.map((problem, index) => (index > 0 ? problem : { ...problem, finding })) };
}

export function searchLines(searches: readonly Search[], hasFailed: boolean): string[] {
  const runs = searches.reduce((sum, search) => sum + search.runs, 0);
  const ranOut = searches.filter((search) => search.ranOut).length;
  const withOutsiders = searches.filter((search) => search.hadOutsiders).length;
  let extent = `The search ran out of schedules${ranOut === searches.length ? "" : ` for ${counted(ranOut, "file")}`}.`;
  if (ranOut === 0) extent = hasFailed ? "" : "There are more schedules to try.";
  const caveat = `A child process or an outside peer took part in ${counted(withOutsiders, "file")}, so runs may not repeat.`;
  const total = `Explored ${counted(searches.length, "file")} in ${counted(runs, "run")}. ${extent}`.trimEnd();
  return withOutsiders > 0 ? [caveat, total] : [total];
}
