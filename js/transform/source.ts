// A text, and the places in it.
import { countBelow } from "../core/internal/sorted.ts";
import type { Position } from "../core/modules/interface.ts";

export const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;

const TRIVIA = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (LINE_END.lastIndex = 0; LINE_END.test(text); ) starts.push(LINE_END.lastIndex);
  return starts;
}

/** Spaces in the place of everything but the ends of lines. */
export function blank(text: string): string {
  return /^.*$/.test(text) ? " ".repeat(text.length) : text.replace(/.+/g, (line) => " ".repeat(line.length));
}

export class Source {
  #lineStarts: number[] | undefined;
  /** Where a statement ends without one. The parser fills it. */
  readonly omittedSemicolons = new Set<number>();

  constructor(readonly text: string) {}

  positionOf(offset: number): Position {
    this.#lineStarts ??= lineStartsOf(this.text);
    const starts = this.#lineStarts;
    const line = countBelow(starts, offset + 1);
    return { line, column: offset - starts[line - 1] + 1 };
  }

  /** Where the next token starts. */
  skipTrivia(offset: number): number {
    let next = offset;
    for (TRIVIA.lastIndex = offset; TRIVIA.test(this.text); ) next = TRIVIA.lastIndex;
    return next;
  }

  /** Steps over each of these tokens that is there, in order, and returns the end of the last one found. */
  skipTokens(offset: number, ...tokens: string[]): number {
    let end = offset;
    for (const token of tokens) {
      const start = this.skipTrivia(end);
      if (this.text.startsWith(token, start)) end = start + token.length;
    }
    return end;
  }
}
