// The message of a failed comparison, laid out as Node's.
import { diffArrays } from "diff/lib/diff/array.js";
import { inspect } from "../util/inspect.ts";

const HEADINGS: Record<string, string> = {
  deepStrictEqual: "Expected values to be strictly deep-equal:",
  partialDeepStrictEqual: "Expected values to be partially and strictly deep-equal:",
  strictEqual: "Expected values to be strictly equal:",
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
};
const LEGEND = "+ actual - expected";
/** Two values that take no more characters than this share a line. */
const SHORT_PAIR = 12;
const LINE_WIDTH = 80;
const CONTEXT_LINES = 5;
const MAX_LINES = 50;
/** Finding the shortest difference takes time in proportion to the square of this. */
const MAX_CHANGED_LINES = 2000;

function show(value: unknown, customInspect = false): string {
  return inspect(value, {
    compact: false,
    customInspect,
    depth: 1000,
    getters: true,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
  });
}

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function shorten(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 3)}...` : text;
}

/** Points at the first difference between two strings, unless it is plain to see. */
function pointer(actual: string, expected: string): string {
  if (actual.length + expected.length > LINE_WIDTH) return "";
  const column = actual.split("").findIndex((character, index) => character !== expected[index]);
  return column < 3 ? "" : `\n${" ".repeat(column + 2)}^`;
}

function compareOneLine(actual: unknown, expected: unknown, left: string, right: string): string {
  const strings = [actual, expected].filter((value) => typeof value === "string").length;
  if (left.length + right.length - 2 * strings <= SHORT_PAIR) return `\n${left} !== ${right}`;
  return `${LEGEND}\n\n+ ${left}\n- ${right}${strings === 2 ? pointer(left, right) : ""}`;
}

/** Runs of lines that both sides have, each followed by what only one side has. */
interface Hunk {
  common: string[];
  onlyActual: string[];
  onlyExpected: string[];
}

function findHunks(actual: string[], expected: string[], ignoresCommas: boolean): Hunk[] {
  const comparator = (left: string, right: string) =>
    left === right || (ignoresCommas && (`${left},` === right || left === `${right},`));
  const changes = diffArrays(actual, expected, { comparator, maxEditLength: MAX_CHANGED_LINES });
  if (changes === undefined) return [{ common: [], onlyActual: actual, onlyExpected: expected }];

  const hunks: Hunk[] = [{ common: [], onlyActual: [], onlyExpected: [] }];
  let actualLine = 0;
  for (const { added, removed, value } of changes) {
    const hunk = hunks[hunks.length - 1];
    if (removed) hunk.onlyActual = value;
    else if (added) hunk.onlyExpected = value;
    else {
      // Of two lines that differ by a comma, the one with it is shown.
      const common = value.map((line, index) => (line.endsWith(",") ? line : actual[actualLine + index]));
      hunks.push({ common, onlyActual: [], onlyExpected: [] });
    }
    if (!added) actualLine += value.length;
  }
  return hunks;
}

function compareLines(actual: string[], expected: string[], ignoresCommas: boolean): string {
  let skipped = false;
  const lines = findHunks(actual, expected, ignoresCommas).flatMap(({ common, onlyActual, onlyExpected }) => {
    const changes = [...onlyActual.map((line) => `+ ${line}`), ...onlyExpected.map((line) => `- ${line}`)];
    const context = common.map((line) => `  ${line}`);
    if (changes.length === 0) return context.slice(0, CONTEXT_LINES);
    if (context.length <= CONTEXT_LINES + 2) return [...context, ...changes];
    skipped = true;
    return [...context.slice(0, CONTEXT_LINES), "...", ...context.slice(-1), ...changes];
  });
  return `${LEGEND}${skipped ? "\n... Skipped lines" : ""}\n\n${lines.join("\n").trimEnd()}`;
}

function areReferences(actual: unknown, expected: unknown): boolean {
  return Object(actual) === actual && Object(expected) === expected && typeof actual === typeof expected;
}

/** What sets two blobs or events apart is private, and only their own way of printing shows it. */
function showApart(actual: unknown, expected: unknown, operator: string): [string, string] {
  const [left, right] = [show(actual), show(expected)];
  return left === right && operator !== "strictEqual" ? [show(actual, true), show(expected, true)] : [left, right];
}

function describeDifference(actual: unknown, expected: unknown, operator: string, ownHeading?: string): string {
  const [left, right] = showApart(actual, expected, operator);
  const [leftLines, rightLines] = [left.split("\n"), right.split("\n")];
  const byReference = operator === "strictEqual" && areReferences(actual, expected);
  const heading =
    ownHeading || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : HEADINGS[operator]);

  if (leftLines.length === 1 && rightLines.length === 1 && !(isObject(actual) && isObject(expected))) {
    return `${heading}\n${compareOneLine(actual, expected, left, right)}\n`;
  }
  if (left !== right) return `${heading}\n${compareLines(leftLines, rightLines, isObject(actual))}\n`;
  const body =
    leftLines.length > MAX_LINES
      ? `\n... Skipped lines\n${leftLines.slice(0, MAX_LINES).join("\n")}\n...}`
      : `\n${left}`;
  return `${ownHeading || "Values have same structure but are not reference-equal:"}\n${body}\n`;
}

function describeSameness(value: unknown, operator: string): string {
  const byReference = operator === "notStrictEqual" && areReferences(value, value);
  const heading = byReference ? 'Expected "actual" not to be reference-equal to "expected":' : HEADINGS[operator];
  const lines = show(value).split("\n");
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? "\n\n" : " "}${lines[0]}`;
  const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 4), "..."] : lines;
  return `${heading}\n\n${shown.join("\n")}\n`;
}

function describeLoosely(actual: unknown, expected: unknown, operator: string): string {
  const [whole, wholeExpected] = [show(actual), show(expected)];
  if (operator === "notDeepEqual" && whole === wholeExpected) {
    return shorten(`Expected "actual" not to be loosely deep-equal to:\n\n${whole}`, 1024);
  }
  const [left, right] = [shorten(whole, 512), shorten(wholeExpected, 512)];
  if (operator !== "deepEqual" && operator !== "notDeepEqual") return `${left} ${operator} ${right}`;
  const not = operator === "deepEqual" ? "" : "not ";
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

function withoutStack(error: Error): Error {
  const copy = Object.setPrototypeOf(new Error(), Object.getPrototypeOf(error));
  for (const key of Reflect.ownKeys(copy)) delete copy[key];
  // A DOMException's getters work on no copy.
  const [name, message] = [{ value: error.name }, { value: error.message }];
  const own = Object.getOwnPropertyDescriptors(error);
  return Object.defineProperties(copy, Object.assign({ name, message }, own, { stack: { value: undefined } }));
}

/** A script's own message replaces the heading of a difference, and the whole of any other message. */
export function describeFailure(actual: unknown, expected: unknown, operator: string, message?: string): string {
  // Two stacks always differ, and are never compared.
  if (Error.isError(actual) && Error.isError(expected))
    [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  const isSameness = operator === "notStrictEqual" || operator === "notDeepStrictEqual";
  if (Object.hasOwn(HEADINGS, operator) && !isSameness) return describeDifference(actual, expected, operator, message);
  return message ?? (isSameness ? describeSameness(actual, operator) : describeLoosely(actual, expected, operator));
}
