// Users' text as it may be shown, and the colours around it.
import { printable } from "native:testing";
import type { Place } from "../events.ts";

const PLAIN = /^[ -~]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds a terminal's colour sequences
const COLOUR = /(\x1b\[[\d;]*m)/;
const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39], cyan: [36, 39] };

export type Paint = (text: string) => string;
export type Palette = Record<keyof typeof CODES, Paint>;

/** What a reporter has to know of where its text goes. */
export interface Surface {
  readonly palette: Palette;
  readonly hasColour: boolean;
  /** Files beneath it are named relative to it. */
  readonly folder: string;
}

export function surfaceWith(hasColour: boolean, folder: string): Surface {
  const painters = Object.entries(CODES).map(([name, [on, off]]) => {
    const paint: Paint = (text) => (hasColour && text !== "" ? `\x1b[${on}m${text}\x1b[${off}m` : text);
    return [name, paint];
  });
  return { palette: Object.fromEntries(painters), hasColour, folder };
}

/** On one line, with whatever would steer a terminal spelled out. */
export function oneLine(text: string): string {
  return PLAIN.test(text) ? text : printable(text.replaceAll("\n", "\\n").replaceAll("\t", "\\t"));
}

/** The same for each of its lines. Colours, which some assertion libraries put in their messages, are dropped. */
export function linesOf(text: string): string[] {
  return text.split(/\r?\n/).map((line) => outputLine(line, false));
}

/** A line that a test printed may keep its colours, and nothing else that a terminal would obey. */
export function outputLine(line: string, keepsColour: boolean): string {
  const parts = line.replaceAll("\t", "    ").split(COLOUR);
  const shown = parts.map((part, index) => (index % 2 === 0 ? oneLine(part) : keepsColour ? part : "")).join("");
  return keepsColour && parts.length > 1 ? `${shown}\x1b[0m` : shown;
}

export function shortPath(file: string, folder: string): string {
  return folder !== "" && file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : file;
}

export function positionOf({ file, line, column }: Place, folder: string): string {
  return oneLine(`${shortPath(file, folder)}:${line}:${column}`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function indented(lines: string[], indentation: string): string[] {
  return lines.map((line) => (line === "" ? line : indentation + line));
}

export function joined(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
