// Changes to a source. None adds or removes a line, so only columns need mapping back.
import { SCOPE } from "./names.ts";
import type { Source } from "./source.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Edit extends Span {
  readonly text: string;
  /** Orders the edits at one offset: inner wrappers close first, then outer ones open, then text is replaced. */
  readonly rank: readonly [stage: number, size: number, sequence: number];
}

const CLOSE = 0;
const OPEN = 1;
const REPLACE = 2;

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** A source map's form of a number that is not negative. */
function encodeNumber(value: number): string {
  let digits = "";
  let rest = value * 2;
  for (; rest >= 32; rest >>>= 5) digits += BASE64[32 + (rest & 31)];
  return digits + BASE64[rest];
}

/** Writes the `mappings` of a source map in which every line stays where it was. */
class Mappings {
  text = "";
  #line = 1;
  #generated = 1;
  #original = 1;

  add(line: number, generated: number, original: number): void {
    const lines = line - this.#line;
    if (lines > 0) this.#generated = 1;
    const step = original - this.#original;
    this.text += lines > 0 ? ";".repeat(lines) : ",";
    this.text += `${encodeNumber(generated - this.#generated)}A${encodeNumber(lines)}`;
    // The lowest bit is the sign.
    this.text += encodeNumber(step < 0 ? 0.5 - step : step);
    this.#line = line;
    this.#generated = generated;
    this.#original = original;
  }
}

function compare(left: Edit, right: Edit): number {
  const [a, b] = [left.rank, right.rank];
  return left.start - right.start || a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

export class Edits {
  readonly #edits: Edit[] = [];

  constructor(readonly source: Source) {}

  /** Of two wrappers around one span, the earlier is the outer. */
  wrap({ start, end }: Span, before: string, after: string): void {
    const sequence = this.#edits.length;
    this.#edits.push(
      { start, end: start, text: before, rank: [OPEN, start - end, sequence] },
      { start: end, end, text: after, rank: [CLOSE, end - start, -sequence] },
    );
  }

  /** Passes a value through a method of the module's scope, along with the place of `node`. */
  report(node: Span, value: Span, method: "wait" | "thrown"): void {
    const { line, column } = this.source.positionOf(node.start);
    this.wrap(value, ` ${SCOPE}.${method}((`, `),${line},${column})`);
  }

  /** The span must lie on one line. */
  replace({ start, end }: Span, text: string): void {
    this.#edits.push({ start, end, text, rank: [REPLACE, 0, this.#edits.length] });
  }

  /** Leaves a semicolon, which keeps the statements on either side apart. */
  erase(span: Span): void {
    this.replace(span, `;${this.source.text.slice(span.start + 1, span.end).replace(/./g, " ")}`);
  }

  apply(): { body: string; editsMap: string } {
    const { source } = this;
    const mappings = new Mappings();
    let body = "";
    let copied = 0;
    let shiftedLine = 0;
    let shift = 0;
    for (const { start, end, text } of this.#edits.sort(compare)) {
      body += source.text.slice(copied, start) + text;
      copied = end;
      if (text.length === end - start) continue;

      const { line, column } = source.positionOf(start);
      if (line !== shiftedLine) shift = 0;
      shiftedLine = line;
      shift += text.length - (end - start);
      const columnAfter = column + end - start;
      mappings.add(line, columnAfter + shift, columnAfter);
    }
    return { body: body + source.text.slice(copied), editsMap: mappings.text };
  }
}
