// The body of a Request or a Response. Most are only ever read whole, so the stream is made when a script asks for it.
import { encodeUtf8 } from "native:utf8";
import { isUint8Array } from "../core/values/types.ts";
import defer * as buffers from "../node/buffer/buffer.ts";
import defer * as streams from "../web/streams.ts";

type Stream = streams.ReadableStream<Uint8Array>;

/** Where the bytes of a body without a stream come from. */
export interface Feed {
  /** Gives undefined at the end. */
  read(): Promise<Uint8Array | undefined>;
  /** All the chunks, if they are here already. */
  takeWhole?(): Uint8Array[] | undefined;
  cancel(reason: unknown): unknown;
  /** Asks to hear of a failure that comes while nothing is reading. */
  watch?(onFailure: (error: unknown) => void): void;
}

export function streamOf(feed: Feed): Stream {
  let isCancelled = false;
  return new streams.ReadableStream({
    type: "bytes",
    start: (controller) => feed.watch?.((error) => controller.error(error)),
    async pull(controller) {
      let chunk = await feed.read();
      while (chunk?.length === 0) chunk = await feed.read();
      if (isCancelled) return;
      // The stream takes the memory that it is given, and a chunk may be a view of more.
      if (chunk !== undefined) return controller.enqueue(new Uint8Array(chunk));
      controller.close();
      controller.byobRequest?.respond(0);
    },
    async cancel(reason) {
      isCancelled = true;
      await feed.cancel(reason);
    },
  });
}

function feedFrom(stream: Stream, takesText: boolean): Feed {
  const reader = stream.getReader();
  return {
    async read() {
      const { done, value } = await reader.read();
      if (done || isUint8Array(value)) return value;
      if (takesText && typeof value === "string") return encodeUtf8(value);
      throw new TypeError("Received non-Uint8Array chunk");
    },
    cancel: (reason) => reader.cancel(reason),
  };
}

class HeldBytes implements Feed {
  readonly #chunks: Uint8Array[];

  constructor(bytes: Uint8Array) {
    this.#chunks = [bytes];
  }

  async read(): Promise<Uint8Array | undefined> {
    return this.#chunks.pop();
  }

  takeWhole(): Uint8Array[] {
    return this.#chunks.splice(0);
  }

  cancel(): void {
    this.#chunks.pop();
  }
}

async function readChunks(feed: Feed): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  for (let chunk = await feed.read(); chunk !== undefined; chunk = await feed.read()) chunks.push(chunk);
  return chunks;
}

function joined(chunks: Uint8Array[]): buffers.Buffer {
  if (chunks.length !== 1) return buffers.Buffer.concat(chunks);
  return buffers.Buffer.from(chunks[0].buffer, chunks[0].byteOffset, chunks[0].length);
}

/** What a stream looks like once it has been read to its end. */
function spentStream(): Stream {
  const stream = new streams.ReadableStream({ type: "bytes", start: (controller) => controller.close() });
  stream.getReader().read();
  return stream;
}

export class Body {
  /** What it was made from, if it can be made again, as it is for a redirect. */
  readonly source: unknown;
  readonly length: number | null;
  /** At most one of these is set. With neither, the feed has been taken. */
  #feed: Feed | undefined;
  #stream: Stream | undefined;

  constructor(stream: Stream | undefined, source: unknown, length: number | null, feed?: Feed) {
    this.#stream = stream;
    this.#feed = feed;
    this.source = source;
    this.length = length;
  }

  get hasStream(): boolean {
    return this.#stream !== undefined;
  }

  get stream(): Stream {
    this.#stream ??= this.#feed === undefined ? spentStream() : streamOf(this.#feed);
    this.#feed = undefined;
    return this.#stream;
  }

  get isUsed(): boolean {
    return this.#stream === undefined ? this.#feed === undefined : this.#stream._disturbed;
  }

  get isUnusable(): boolean {
    return this.isUsed || this.#stream?.locked === true;
  }

  /** Uses the body up. In Node a stream of strings can be sent, though it cannot be read. */
  take(takesText = false): Feed {
    const feed = this.#feed ?? feedFrom(this.stream, takesText);
    this.#feed = undefined;
    return feed;
  }

  /** The bytes may be shared with a clone, so they are not to be changed or given to a script. */
  readAll(onBytes: (bytes: buffers.Buffer) => void, onError: (error: unknown) => void): void {
    const feed = this.take();
    const whole = feed.takeWhole?.();
    if (whole !== undefined) onBytes(joined(whole));
    else readChunks(feed).then(joined).then(onBytes, onError);
  }

  /** Gives up a body that nothing is reading. */
  discard(reason: unknown): void {
    if (this.isUnusable) return;
    if (this.#stream === undefined) this.take().cancel(reason);
    else this.#stream.cancel(reason).catch(() => {});
  }

  clone(): Body {
    if (this.#feed instanceof HeldBytes) return bodyOf(this.source as string | Uint8Array);
    const [mine, other] = this.stream.tee();
    this.#stream = mine;
    return new Body(other, this.source, this.length);
  }

  /** Moves the bytes to a new body, and leaves this one used. */
  transfer(): Body {
    if (this.#stream === undefined) return new Body(undefined, this.source, this.length, this.take());
    return new Body(this.#stream.pipeThrough(new streams.TransformStream()), this.source, this.length);
  }
}

/** Nothing else may change the bytes. */
export function bodyOf(source: string | Uint8Array): Body {
  const bytes = typeof source === "string" ? encodeUtf8(source) : source;
  return new Body(undefined, source, bytes.length, new HeldBytes(bytes));
}
