// Converts a whole buffer, with no stream.
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { validateFunction } from "../../core/internal/validate.ts";
import { bytesOf } from "../../core/values/bytes.ts";
import { Engine, FORMATS, type Progress } from "../../web/compression/engine.ts";
import { adoptAsBuffer, type Buffer, newBuffer } from "../buffer/class.ts";
import { utf8 } from "../buffer/encodings.ts";
import { type Options, readOptions } from "./options.ts";
import defer * as streams from "./streams.ts";

export type FormatName = keyof typeof FORMATS;

const SYNC_INPUT = "of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer";
const STREAM_INPUT = "of type string or an instance of Buffer, TypedArray, or DataView";

/** Gathers the output of steps, each of which has room for as much as all before it. */
export class Collector {
  readonly #limit: number;
  readonly #parts: Uint8Array[] = [];
  #length = 0;
  consumed = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** One byte beyond the limit is enough to show that it is passed. */
  get room(): number {
    return Math.min(Math.max(this.#length * 2, 16 * 1024), this.#limit - this.#length + 1);
  }

  /** Gives the reason to stop, if there is one. */
  add({ output, consumed, error }: Progress): Error | undefined {
    this.#parts.push(output);
    this.#length += output.length;
    this.consumed += consumed;
    if (this.#length <= this.#limit) return error;
    return codedError(RangeError, "ERR_BUFFER_TOO_LARGE", `Cannot create a Buffer larger than ${this.#limit} bytes`);
  }

  /** Takes all the steps that the engine's input needs. */
  drain(engine: Engine): void {
    for (let hasMore = true; hasMore; ) {
      const progress = engine.step(this.room);
      const error = this.add(progress);
      if (error) throw error;
      hasMore = progress.hasMore;
    }
  }

  join(): Buffer {
    if (this.#parts.length === 1) return adoptAsBuffer(this.#parts[0]);
    const whole = newBuffer(this.#length);
    let position = 0;
    for (const part of this.#parts) {
      whole.set(part, position);
      position += part.length;
    }
    return whole;
  }
}

function readInput(input: unknown, name: string, expected: string): Uint8Array {
  const bytes = typeof input === "string" ? utf8.encode(input) : bytesOf(input);
  if (bytes === undefined) throw invalidArgType(name, expected, input);
  return bytes;
}

/** With `info`, a script also gets a stream that has done its work, to learn how much input that took. */
function resultOf(name: FormatName, options: unknown, collector: Collector): unknown {
  const buffer = collector.join();
  if (!(options as Options | undefined)?.info) return buffer;
  const engine = new streams.classes[name](options as Options);
  engine.bytesWritten = collector.consumed;
  streams.release(engine);
  return { buffer, engine };
}

export function convertSync(name: FormatName, input: unknown, options: unknown): unknown {
  const { format, settings, finishFlush, maxOutputLength } = readOptions(FORMATS[name], options);
  const bytes = readInput(input, "buffer", SYNC_INPUT);
  const engine = new Engine(format, settings);
  const collector = new Collector(maxOutputLength);
  try {
    engine.feed(bytes, finishFlush);
    collector.drain(engine);
  } finally {
    engine.close();
  }
  return resultOf(name, options, collector);
}

export function convert(name: FormatName, input: unknown, options: unknown, callback: unknown): void {
  const { format, settings, finishFlush, maxOutputLength } = readOptions(FORMATS[name], options);
  validateFunction(callback, "callback");
  const report = callback as (error: Error | null, result?: unknown) => void;
  // As in Node, where this ends a stream, there may be no input.
  const bytes = readInput(input ?? "", "chunk", STREAM_INPUT);
  const engine = new Engine(format, settings);
  const collector = new Collector(maxOutputLength);

  function afterStep(progress: Progress): void {
    const error = collector.add(progress);
    if (!error && progress.hasMore) {
      engine.startStep(collector.room, afterStep);
      return;
    }
    engine.close();
    if (error) report(error);
    else report(null, resultOf(name, options, collector));
  }
  engine.feed(bytes, finishFlush);
  engine.startStep(collector.room, afterStep);
}
