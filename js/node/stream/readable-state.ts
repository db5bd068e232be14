// `_readableState`: the chunks that wait to be read, and where reading has got to.
import { Buffer } from "../buffer/buffer.ts";
import defer * as decoders from "../string_decoder.ts";
import { SideState } from "./state.ts";
import type { AnyStream, Chunk, StreamOptions } from "./types.ts";

interface Decoder {
  encoding: string;
  write(chunk: unknown): string;
  end(): string;
}

/** The places of chunks that have been read are given back this many at a time. */
const MOST_SPENT_PLACES = 1024;

export class ReadableState extends SideState {
  /** Those before `bufferIndex` have been read. */
  buffer: unknown[] = [];
  bufferIndex = 0;
  decoder: Decoder | null = null;
  encoding: string | null = null;
  pipes: AnyStream[] = [];
  /** The destinations whose `drain` the flow waits for. */
  awaitDrainWriters: Set<AnyStream> | null = null;
  /** It has had several destinations, and has not waited for a lone one since. */
  multiAwaitDrain = false;
  /** False if the stream was made without this side, or a script has said that it is over. */
  readable: boolean | undefined = undefined;
  /** Null until something consumes the stream. */
  flowing: boolean | null = null;
  /** By a call of pause(), as opposed to a `readable` listener. */
  paused = false;
  resumeScheduled = false;
  /** `_read` has been called, and has yet to push. */
  reading = false;
  /** A tick that fills the buffer is queued. */
  readingMore = false;
  /** A reader found too little, and is owed a `readable` event. */
  needReadable = false;
  emittedReadable = false;
  /** The source ended when nothing was reading, so the first `readable` listener is owed that event. */
  isEndUnannounced = false;
  readableListening = false;
  dataListening = false;
  dataEmitted = false;
  /** The source has pushed null. */
  ended = false;
  endEmitted = false;

  constructor(given?: StreamOptions, _stream?: unknown, isDuplex = false) {
    const options = given ?? {};
    const objectMode = !!(options.objectMode || (isDuplex && options.readableObjectMode));
    super(options, objectMode, isDuplex ? "readableHighWaterMark" : undefined);
    if (options.encoding) {
      this.decodeAs(options.encoding);
      this.encoding = options.encoding;
    }
  }

  get pipesCount(): number {
    return this.pipes.length;
  }

  override revive(): void {
    super.revive();
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** What is already buffered becomes one piece of text. */
  decodeAs(encoding: string): void {
    const decoder = new (decoders.default.StringDecoder as unknown as new (encoding: string) => Decoder)(encoding);
    this.decoder = decoder;
    this.encoding = decoder.encoding;
    let text = "";
    for (let index = this.bufferIndex; index < this.buffer.length; index++) text += decoder.write(this.buffer[index]);
    if (this.ended) text += decoder.end();
    this.buffer = text === "" ? [] : [text];
    this.bufferIndex = 0;
    this.length = text.length;
  }

  append(chunk: unknown): void {
    this.length += this.objectMode ? 1 : (chunk as Chunk).length;
    this.buffer[this.buffer.length] = chunk;
  }

  prepend(chunk: unknown): void {
    this.length += this.objectMode ? 1 : (chunk as Chunk).length;
    if (this.bufferIndex > 0) this.buffer[--this.bufferIndex] = chunk;
    else this.buffer.unshift(chunk);
  }

  /** How much `read(wanted)` gives now. NaN asks for whatever there is. */
  available(wanted: number): number {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (wanted > 0) {
      if (wanted <= this.length) return wanted;
      return this.ended ? this.length : 0;
    }
    // Only text is joined, and only for a script that reads it by hand.
    const joins = this.decoder !== null && !this.flowing;
    return joins || this.length === 0 ? this.length : (this.buffer[this.bufferIndex] as Chunk).length;
  }

  /** Removes an amount that available() gave. */
  take(amount: number): unknown {
    if (this.length === 0) return null;
    this.length -= amount;
    if (this.objectMode) return this.takeChunk();
    // Bytes that were put back among text are read as text, when all is read.
    const isAllText = this.decoder !== null && this.length === 0;
    if (amount <= (this.buffer[this.bufferIndex] as Chunk).length && !isAllText) return this.takeFromChunk(amount);

    const pieces: Chunk[] = [];
    for (let missing = amount; missing > 0; missing -= pieces[pieces.length - 1].length) {
      pieces[pieces.length] = this.takeFromChunk(missing);
    }
    return this.decoder === null ? Buffer.concat(pieces as Uint8Array[], amount) : pieces.join("");
  }

  private takeFromChunk(most: number): Chunk {
    const first = this.buffer[this.bufferIndex] as Chunk;
    if (first.length <= most) return this.takeChunk() as Chunk;
    const isText = typeof first === "string";
    this.buffer[this.bufferIndex] = isText ? first.substring(most) : first.subarray(most);
    return isText ? first.substring(0, most) : first.subarray(0, most);
  }

  private takeChunk(): unknown {
    const { buffer } = this;
    const chunk = buffer[this.bufferIndex];
    buffer[this.bufferIndex++] = null;
    if (this.bufferIndex === buffer.length) {
      this.buffer = [];
      this.bufferIndex = 0;
    } else if (this.bufferIndex > MOST_SPENT_PLACES && this.bufferIndex * 2 > buffer.length) {
      this.buffer = buffer.slice(this.bufferIndex);
      this.bufferIndex = 0;
    }
    return chunk;
  }
}
