// Changes to a source. None adds or removes a line, so only columns need mapping back. Within a function they only add
// text, and mark it, so that js/core/modules/marks.ts can give the original again.
//
// magic-string cannot do this: its maps end a line only at "\n", and the engine also does at "\r", U+2028 and U+2029.
import { encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import { added, hidden } from "../core/modules/marks.ts";
import { blank, type Source } from "./source.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The order of the edits at one offset. */
enum Stage {
  CloseExpression,
  Semicolon,
  CloseStatement,
  Open,
  Replace,
}

interface Edit extends Span {
  readonly text: string;
  readonly stage: Stage;
  /** Within a stage, inner wrappers close first and outer ones open first. */
  readonly size: number;
  readonly sequence: number;
}

function compare(left: Edit, right: Edit): number {
  return (
    left.start - right.start || left.stage - right.stage || left.size - right.size || left.sequence - right.sequence
  );
}

export class Edits {
  readonly #edits: Edit[] = [];

  constructor(readonly source: Source) {}

  #add(offset: number, code: string, stage: Stage, size: number, sequence = this.#edits.length): void {
    if (code !== "") this.#edits.push({ start: offset, end: offset, text: added(code), stage, size, sequence });
  }

  #surround({ start, end }: Span, before: string, after: string, closing: Stage): void {
    this.#add(start, before, Stage.Open, start - end);
    this.#add(end, after, closing, end - start, -this.#edits.length);
  }

  /** Surrounds an expression. Of two wrappers around one span, the earlier is the outer. */
  wrap(span: Span, before: string, after: string): void {
    this.#surround(span, before, after, Stage.CloseExpression);
    // The next line may start with something that could not continue the expression, and can continue the wrapper.
    if (after !== "" && this.source.omittedSemicolons.delete(span.end)) this.#add(span.end, ";", Stage.Semicolon, 0);
  }

  /** Surrounds one or more whole statements. */
  enclose(span: Span, before: string, after: string): void {
    this.#surround(span, before, after, Stage.CloseStatement);
  }

  /** Adds code ahead of all that opens at the offset. */
  insert(offset: number, code: string): void {
    this.#add(offset, code, Stage.Open, -this.source.text.length - 1);
  }

  replaceWord(span: Span, code: string): void {
    this.overwrite(span, (code === "" ? "" : added(code)) + hidden(this.source.text.slice(span.start, span.end)));
  }

  /** Leaves no mark of its own, which matters within a function. The span must lie on one line, or keep its shape. */
  overwrite({ start, end }: Span, text: string): void {
    this.#edits.push({ start, end, text, stage: Stage.Replace, size: 0, sequence: this.#edits.length });
  }

  /** Adds code, with no mark, ahead of all that is overwritten at the offset. */
  prefix(offset: number, text: string): void {
    this.#edits.push({ start: offset, end: offset, text, stage: Stage.Open, size: 0, sequence: this.#edits.length });
  }

  /** Leaves a semicolon, which keeps the statements on either side apart. */
  erase(span: Span): void {
    this.overwrite(span, `;${blank(this.source.text.slice(span.start + 1, span.end))}`);
  }

  apply(): { body: string; editsMap: string } {
    const { source } = this;
    const lines: SourceMapSegment[][] = [];
    let body = "";
    let copied = 0;
    let shift = 0;
    for (const { start, end, text } of this.#edits.sort(compare)) {
      body += source.text.slice(copied, start) + text;
      copied = end;
      if (text.length === end - start) continue;

      const { line, column } = source.positionOf(start);
      if (lines.length < line) shift = 0;
      while (lines.length < line) lines.push([]);
      shift += text.length - (end - start);
      const after = column - 1 + end - start;
      lines[line - 1].push([after + shift, 0, line - 1, after]);
    }
    return { body: body + source.text.slice(copied), editsMap: encode(lines) };
  }
}
