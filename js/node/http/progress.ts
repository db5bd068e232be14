// How far an outgoing message has got, beyond what Node shows as its properties.
import type { Chunk, Done } from "../stream/classes.ts";

export const PROGRESS = Symbol("progress");

export interface Write {
  data: Chunk;
  encoding?: string | null;
  callback?: Done | null;
}

export class Progress {
  highWaterMark: number;
  rejectsBody: boolean;
  corks = 0;
  /** What was written while it was corked, to go out as one chunk. */
  held: Write[] | undefined;
  heldBytes = 0;
  /** Counted only under `strictContentLength`. */
  bodyBytes = 0;
  needsDrain = false;
  errored: Error | null = null;
  /** Set once the last write has come back: to null if it went well. */
  outcome: Error | null | undefined;
  endCallbacks: Done[] | undefined;

  constructor(highWaterMark: number, rejectsBody: boolean) {
    this.highWaterMark = highWaterMark;
    this.rejectsBody = rejectsBody;
  }
}
