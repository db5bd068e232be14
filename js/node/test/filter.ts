// Which tests run: --test-name-pattern, --test-skip-pattern and `only`.
import { namePatterns, only, skipPatterns } from "native:testing";
import { settings } from "../../core/internal/settings.ts";
import { toPattern } from "./patterns.ts";
import type { Test } from "./test.ts";

const wanted = namePatterns.map((text) => toPattern(text, "--test-name-pattern"));
const unwanted = skipPatterns.map((text) => toPattern(text, "--test-skip-pattern"));

/** As in Node, a file that is run by itself needs no flag. */
export const heedsOnly = only || !settings.isTestFile;
export const mayFilter = heedsOnly || wanted.length + unwanted.length > 0;

/** By its own name, by its name after those of its suites, or because one of those matches. */
function matches(test: Test, patterns: RegExp[]): boolean {
  if (test.parent === undefined || patterns.length === 0) return false;
  const names = [test.name, test.path.join(" ").trim()];
  return patterns.some((pattern) => names.some((name) => name.search(pattern) >= 0)) || matches(test.parent, patterns);
}

/** A suite's tests are known before it runs, and a test's subtests are not. */
function hasOnlyInside(test: Test): boolean {
  return test.isSuite && test.onlyInside;
}

function passesOnly(test: Test, parent: Test): boolean {
  if (!heedsOnly || test.declaration.only || hasOnlyInside(test)) return true;
  if (parent.runsOnly || parent.onlyInside) return false;
  return parent.parent !== undefined || !only;
}

export function isSelected(test: Test): boolean {
  if (!mayFilter || test.parent === undefined) return true;
  if (!passesOnly(test, test.parent) || matches(test, unwanted)) return false;
  return wanted.length === 0 || matches(test, wanted) || (test.isSuite && test.children.some(isSelected));
}
