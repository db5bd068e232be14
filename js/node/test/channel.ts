// Where this file's events go: to the supervisor under --test, and otherwise straight to the reporters.
import { report } from "native:testing";
import { settings } from "../../core/internal/settings.ts";
import type { Problem, TestEvent } from "./events.ts";
import defer * as local from "./report/local.ts";

export const tally = { declared: 0, hasFailed: false };

/** A test may have given every object a toJSON(). */
function asItIs(this: Record<string, unknown>, key: string): unknown {
  return this[key];
}

export function send(event: TestEvent): void {
  if (settings.isTestFile) report(JSON.stringify(event, "toJSON" in [] ? asItIs : undefined));
  else local.accept(event);
}

export function failFile(problem: Problem): void {
  tally.hasFailed = true;
  send({ type: "failure", problem });
}

export function abortFile(problem: Problem): void {
  tally.hasFailed = true;
  send({ type: "aborted", problem });
}
