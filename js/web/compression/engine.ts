// Drives one of src/compression's codecs, for node:zlib and for the web's compression streams.
import * as native from "native:compression";
import { codedError, quietlyCodedError } from "../../core/internal/errors.ts";
import defer * as requests from "../../core/io/request.ts";
import { constants } from "./constants.ts";

export interface Format {
  /** For reports, as in "compressing with gzip". */
  readonly activity: string;
  readonly compresses: boolean;
  /** Brotli has none. */
  readonly wrapping?: native.ZlibSettings["wrapping"];
}

export const FORMATS = {
  Deflate: { activity: "compressing with deflate", compresses: true, wrapping: "zlib" },
  Inflate: { activity: "decompressing deflate", compresses: false, wrapping: "zlib" },
  Gzip: { activity: "compressing with gzip", compresses: true, wrapping: "gzip" },
  Gunzip: { activity: "decompressing gzip", compresses: false, wrapping: "gzip" },
  DeflateRaw: { activity: "compressing with raw deflate", compresses: true, wrapping: "none" },
  InflateRaw: { activity: "decompressing raw deflate", compresses: false, wrapping: "none" },
  Unzip: { activity: "decompressing gzip or deflate", compresses: false, wrapping: "zlib_or_gzip" },
  BrotliCompress: { activity: "compressing with brotli", compresses: true },
  BrotliDecompress: { activity: "decompressing brotli", compresses: false },
} satisfies Record<string, Format>;

export const STATUSES = [
  "Z_OK",
  "Z_STREAM_END",
  "Z_NEED_DICT",
  "Z_ERRNO",
  "Z_STREAM_ERROR",
  "Z_DATA_ERROR",
  "Z_MEM_ERROR",
  "Z_BUF_ERROR",
  "Z_VERSION_ERROR",
] as const;

export interface Settings {
  windowBits?: number;
  level?: number;
  memLevel?: number;
  strategy?: number;
  dictionary?: Uint8Array;
  /** Brotli's, by their numbers. */
  parameters?: (number | undefined)[];
  /** Whether anything after the end of the compressed stream is an error, even another gzip member. */
  rejectsGarbage?: boolean;
}

export interface Progress {
  output: Uint8Array;
  /** How much input the step took. */
  consumed: number;
  /** Whether another step is needed for the input that was fed. */
  hasMore: boolean;
  error: Error | undefined;
}

type Step = ReturnType<native.Codec["step"]>;

const NOTHING = new Uint8Array(0);

/** The flush value that ends a stream. */
export function finishing(format: Format): number {
  return format.wrapping === undefined ? constants.BROTLI_OPERATION_FINISH : constants.Z_FINISH;
}

function open({ compresses, wrapping }: Format, settings: Settings): native.Codec | undefined {
  if (wrapping === undefined) return native.openBrotli(compresses, settings.parameters ?? []);
  return native.openZlib({
    compresses,
    wrapping,
    windowBits: settings.windowBits ?? constants.Z_DEFAULT_WINDOWBITS,
    level: settings.level ?? constants.Z_DEFAULT_LEVEL,
    memLevel: settings.memLevel ?? constants.Z_DEFAULT_MEMLEVEL,
    strategy: settings.strategy ?? constants.Z_DEFAULT_STRATEGY,
    joinsMembers: !settings.rejectsGarbage,
    dictionary: settings.dictionary ?? NOTHING,
  });
}

/** Brotli's numbers overlap zlib's, so the message tells them apart. */
function codeOf(number: number, message: string): string | undefined {
  if (message === "Compression failed") return "ERR_BROTLI_COMPRESSION_FAILED";
  if (message !== "Decompression failed") return STATUSES.find((name) => constants[name] === number);
  const isIt = ([name, value]: [string, number]) => value === number && name.startsWith("BROTLI_DECODER_ERROR");
  return Object.entries(constants).find(isIt)?.[0].replace("BROTLI_DECODER", "ERR_");
}

/** Feed it, and then step until there is no more. While a step is under way it can only be tuned or closed. */
export class Engine {
  readonly #codec: native.Codec;
  readonly #activity: string;
  readonly #rejectsGarbage: boolean;
  #isBusy = false;
  #unread = 0;
  #tuning: [level: number, strategy: number] | undefined;

  constructor(format: Format, settings: Settings) {
    const codec = open(format, settings);
    if (codec === undefined) throw quietlyCodedError(Error, "ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
    this.#codec = codec;
    this.#activity = format.activity;
    this.#rejectsGarbage = Boolean(settings.rejectsGarbage);
  }

  /** Once there is no more: whether the compressed stream ended before the input did. */
  get hasLeftovers(): boolean {
    return this.#unread > 0;
  }

  /** It copies the input. */
  feed(input: Uint8Array, flush: number): void {
    this.#demandIdle("write to");
    if (this.#tuning !== undefined) this.#codec.tune(...this.#tuning);
    this.#tuning = undefined;
    this.#codec.feed(input, flush);
    this.#unread = input.length;
  }

  /** Makes at most `room` bytes. */
  step(room: number): Progress {
    this.#demandIdle("write to");
    return this.#progressOf(this.#codec.step(room));
  }

  /** The same, as a request. */
  startStep(room: number, report: (progress: Progress) => void): void {
    this.#demandIdle("write to");
    const request = this.#codec.startStep(room, this.#activity);
    this.#isBusy = true;
    requests.whenComplete(request, (error, step) => {
      this.#isBusy = false;
      report(error ? { output: NOTHING, consumed: 0, hasMore: false, error } : this.#progressOf(step));
    });
  }

  /** For the input that is fed next. */
  tune(level: number, strategy: number): void {
    this.#tuning = [level, strategy];
  }

  reset(): void {
    this.#demandIdle("reset");
    this.#codec.reset();
  }

  close(): void {
    this.#codec.close();
  }

  /** Another thread is using the codec. */
  #demandIdle(action: string): void {
    if (this.#isBusy) throw new Error(`Cannot ${action} zlib stream while a write is in progress`);
  }

  #progressOf({ 0: output, 1: consumed, 2: hasMore, 3: fault }: Step): Progress {
    this.#unread -= consumed;
    let error: Error | undefined;
    if (fault !== undefined) {
      const [errno, message] = fault;
      error = Object.assign(new Error(message), { errno, code: codeOf(errno, message) });
    } else if (this.#rejectsGarbage && !hasMore && this.hasLeftovers) {
      const message = "Trailing junk found after the end of the compressed stream";
      error = codedError(TypeError, "ERR_TRAILING_JUNK_AFTER_STREAM_END", message);
    }
    return { output, consumed, hasMore, error };
  }
}
