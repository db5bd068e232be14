// `_writableState`: the writes that wait their turn, and where writing has got to.
import { SideState } from "./state.ts";
import type { BufferedChunk, Done, StreamOptions } from "./types.ts";

export interface QueuedWrite extends BufferedChunk {
  callback: Done;
}

/** Stands for the callback of a write that has none. */
export function noCallback(): void {}

export class WritableState extends SideState {
  decodeStrings: boolean;
  /** Those before `bufferedIndex` have been handed to the stream. */
  buffered: (QueuedWrite | null)[] = [];
  bufferedIndex = 0;
  bufferProcessing = false;
  corked = 0;
  /** False if the stream was made without this side, or a script has said that it is over. */
  writable: boolean | undefined = undefined;
  /** `_write` or `_writev` has been called, and has yet to call back. */
  writing = false;
  /** The size and the callback of that write. */
  writelen = 0;
  writecb: Done = noCallback;
  /** What the stream's `_write` is given to call. */
  onwrite: Done = noCallback;
  /** Callbacks that must be called before `finish`. */
  pendingcb = 0;
  /** A tick is queued for writes that were done at once. */
  afterWritePending = false;
  /** Such writes in a row that have one callback share a tick. */
  afterWriteTickInfo: { callback: Done; count: number } | null = null;
  needDrain = false;
  /** end() has been called. */
  ending = false;
  /** end() has returned. */
  ended = false;
  endCallbacks: Done[] | undefined = undefined;
  finalCalled = false;
  prefinished = false;
  finished = false;

  constructor(given?: StreamOptions, _stream?: unknown, isDuplex = false) {
    const options = given ?? {};
    const objectMode = !!(options.objectMode || (isDuplex && options.writableObjectMode));
    super(options, objectMode, isDuplex ? "writableHighWaterMark" : undefined);
    this.decodeStrings = options.decodeStrings !== false;
  }

  get bufferedRequestCount(): number {
    return this.buffered.length - this.bufferedIndex;
  }

  getBuffer(): QueuedWrite[] {
    return this.buffered.slice(this.bufferedIndex) as QueuedWrite[];
  }

  clearBuffer(): void {
    this.buffered = [];
    this.bufferedIndex = 0;
  }

  sizeOf(chunk: BufferedChunk["chunk"]): number {
    return this.objectMode ? 1 : chunk.length;
  }

  override revive(): void {
    super.revive();
    this.finalCalled = false;
    this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }
}
