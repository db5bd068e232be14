// Cuts input into lines.
import decoders from "../string_decoder.ts";

export const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

interface Decoder {
  write(chunk: unknown): string;
}

export function newDecoder(): Decoder {
  return new decoders.StringDecoder("utf8");
}

/** Tells the second half of a CRLF from a line feed of its own, by how soon it follows. */
export class CarriageReturn {
  #time: number | undefined;

  constructor(private readonly owner: { crlfDelay: number }) {}

  note(): void {
    this.#time = Date.now();
  }

  /** Whether one has just come. Each is reported once. */
  take(): boolean {
    const time = this.#time;
    this.#time = undefined;
    return time !== undefined && Date.now() - time <= this.owner.crlfDelay;
  }
}

export class LineSplitter {
  /** What has come since the last line ended. */
  rest = "";
  readonly #decoder = newDecoder();

  constructor(private readonly carriageReturn: CarriageReturn) {}

  /** The lines that `chunk` completes. */
  split(chunk: unknown): string[] {
    let text = this.#decoder.write(chunk);
    if (this.carriageReturn.take() && text.startsWith("\n")) text = text.slice(1);
    if (text.endsWith("\r")) this.carriageReturn.note();
    // Splitting at a string is several times faster.
    const lines = /[\r\u2028\u2029]/.test(text) ? text.split(LINE_END) : text.split("\n");
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop() as string;
    return lines;
  }
}
