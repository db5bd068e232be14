// A problem, laid out for a person: what went wrong, the line at which it did, and what else is known.
import { packageOf } from "../../../core/diagnostics/sites.ts";
import defer * as inspection from "../../util/inspect.ts";
import type { Clue, Place, Problem } from "../events.ts";
import { indented, linesOf, oneLine, type Paint, positionOf, type Surface } from "./style.ts";

const DIFFERENCE = "+ actual - expected";
const COMPARES = /^(?:==|(?:deep)?(?:strict)?equal)$/i;
const MOST_FRAMES = 8;

/** A short comparison has no difference in its message, and is given one. */
function messageLines({ message, name, code, actual, expected, operator = "==" }: Problem): string[] {
  const showsCode = code !== undefined && code !== "ERR_ASSERTION" && !message.includes(code);
  const kind = name === undefined ? "" : `${name}${showsCode ? ` [${code}]` : ""}${message === "" ? "" : ": "}`;
  const lines = linesOf((kind + message).trimEnd());
  if (actual === undefined || expected === undefined || actual === expected) return lines;
  if (lines.includes(DIFFERENCE) || !COMPARES.test(operator)) return lines;
  // That is how assert.ok() describes itself.
  if (operator === "==" && expected === "true") return lines;
  if (lines.at(-1) === `${actual} !== ${expected}`) lines.splice(-2);
  const marked = (mark: string, text: string) => linesOf(text).map((line) => `${mark} ${line}`);
  return [...lines, DIFFERENCE, "", ...marked("+", actual), ...marked("-", expected)];
}

function paintMessage(lines: string[], headline: Paint, { palette }: Surface): string[] {
  const start = lines.indexOf(DIFFERENCE);
  return lines.map((line, index) => {
    if (index === 0) return headline(line);
    if (start < 0 || index < start) return line;
    if (index === start) return `${palette.red("+ actual")} ${palette.green("- expected")}`;
    if (line.startsWith("+")) return palette.red(line);
    return line.startsWith("-") ? palette.green(line) : palette.dim(line);
  });
}

function excerpt(place: Place, lead: string, accent: Paint, { palette, folder }: Surface): string[] {
  const heading = `${lead} ${palette.cyan(positionOf(place, folder))}`;
  if (place.source === "") return [heading];
  const show = (source: string) => oneLine(source.replaceAll("\t", " "));
  const number = `${place.line}`;
  const lines = [heading, `  ${palette.dim(`${number} │`)} ${show(place.source)}`];
  if (place.caret === undefined) return lines;
  const indentation = " ".repeat(inspection.getStringWidth(show(place.source.slice(0, place.caret))));
  return [...lines, `  ${" ".repeat(number.length)} ${palette.dim("│")} ${indentation}${accent("^")}`];
}

export function frameText(place: Place, folder: string): string {
  const position = positionOf(place, folder);
  return place.functionName ? `${oneLine(place.functionName)} (${position})` : position;
}

/** The user's nearest line is shown whole, and the frames on either side of it by name. */
function stackLines(stack: readonly Place[], lead: string, accent: Paint, surface: Surface): string[] {
  // Recursion, or a callback that is written on its caller's line, would name one line many times.
  const frames = stack.filter(
    ({ file, line }, index) => file !== stack[index - 1]?.file || line !== stack[index - 1].line,
  );
  const own = frames.findIndex(({ file }) => packageOf(file) === "");
  const shown = Math.max(own, 0);
  const named = (word: string) => (place: Place) => surface.palette.dim(`${word} ${frameText(place, surface.folder)}`);
  return [
    ...frames.slice(0, Math.min(shown, 2)).map(named("in")),
    ...frames.slice(shown, shown + 1).flatMap((place) => excerpt(place, lead, accent, surface)),
    ...frames.slice(shown + 1, shown + MOST_FRAMES).map(named("from")),
  ];
}

function clueLines({ text, places }: Clue, accent: Paint, surface: Surface): string[] {
  const sentence = oneLine(text);
  if (places.length === 0) return [`${sentence}.`];
  return stackLines(places, sentence.endsWith(" at") ? sentence : `${sentence}, at`, accent, surface);
}

/** `fallback` is the place to show for a problem that has none of its own. */
export function problemLines(problem: Problem, accent: Paint, surface: Surface, fallback?: Place): string[] {
  const { frames = [], clues = [], causes = [], properties = [], advice, finding } = problem;
  const hasPlace = frames.length > 0 || clues[0]?.places.length > 0;
  const paragraphs = [
    [...paintMessage(messageLines(problem), accent, surface), ...indented(properties.flatMap(linesOf), "  ")],
    stackLines(hasPlace || !fallback ? frames : [fallback], hasPlace ? "at" : "in the test at", accent, surface),
    ...clues.map((clue) => clueLines(clue, accent, surface)),
    ...causes.map((cause) => ["Caused by:", ...indented(problemLines(cause, accent, surface), "  ")]),
    advice === undefined ? [] : [surface.palette.dim(oneLine(advice))],
    finding === undefined ? [] : linesOf(finding),
  ];
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
