// Turns a connection's bytes into HTTP/1 messages, for node:http and fetch. src/http/parser.hpp is the native half.
import * as native from "native:http_parser";
import { Buffer } from "../buffer/buffer.ts";

const { Event, Result } = native;

export const MAX_HEAD_SIZE = 16 * 1024;

export type Leniency = "strict" | "relaxed" | "insecure";

/** Its strings have a character for each byte. */
export interface Head {
  /** Empty in a response. */
  method: string;
  /** A request's target, or a response's reason. */
  text: string;
  /** Zero in a request. */
  status: number;
  major: number;
  minor: number;
  /** Names and values take turns. */
  rawHeaders: string[];
  keepAlive: boolean;
  /** It is a CONNECT, or asks or agrees to change protocol. To do so, call stop() in onHead() or onEnd(). */
  upgrade: boolean;
}

/** Each may call any method of the parser. */
export interface MessageHandler {
  /** A message's first byte has come. */
  onBegin?(): void;
  onHead(head: Head): void;
  /** The chunk is a view of the bytes that were fed. */
  onBody(chunk: Buffer): void;
  onEnd(rawTrailers: string[] | undefined): void;
  /** Nothing follows it. */
  onError(error: ParseError): void;
}

export interface ParseError extends Error {
  /** llhttp's, such as `HPE_INVALID_METHOD`. */
  code: string;
  reason: string;
  bytesParsed: number;
  rawPacket?: Uint8Array;
}

const NO_BYTES = Buffer.alloc(0);

/** Shared by all parsers, so it is read before any handler runs. */
const results = new Float64Array(Result.UPGRADE + 1);

function readHead(text: string): Head {
  const items = text.split("\n");
  return {
    method: items[0],
    text: items[1],
    status: results[Result.STATUS] | 0,
    major: results[Result.MAJOR] | 0,
    minor: results[Result.MINOR] | 0,
    rawHeaders: items.slice(2),
    keepAlive: results[Result.KEEP_ALIVE] !== 0,
    upgrade: results[Result.UPGRADE] !== 0,
  };
}

export class HttpParser {
  handler: MessageHandler;
  readonly #native: native.Parser;
  /** What has been fed, of which all before `#position` is parsed. */
  #bytes: Uint8Array = NO_BYTES;
  #position = 0;
  #inMessage = false;
  #isPaused = false;
  #isRunning = false;
  #isFinishing = false;
  #isStopped = false;

  constructor(
    reads: "requests" | "responses",
    handler: MessageHandler,
    maxHeadSize = MAX_HEAD_SIZE,
    leniency: Leniency = "strict",
  ) {
    this.handler = handler;
    this.#native = new native.Parser(reads === "requests", maxHeadSize, leniency);
  }

  /** Whether part of a message has been parsed, and not its end. */
  get inMessage(): boolean {
    return this.#inMessage;
  }

  /** Whether bytes have been fed that are not parsed yet. */
  get hasBacklog(): boolean {
    return this.#position < this.#bytes.length;
  }

  /** Calls the handler for all that the bytes complete. While paused it keeps them, so stop reading too. */
  feed(bytes: Uint8Array): void {
    if (this.#isStopped) return;
    this.#bytes = this.hasBacklog ? Buffer.concat([this.#view(this.#position, this.#bytes.length), bytes]) : bytes;
    this.#position = 0;
    this.#run();
  }

  /** The peer has sent its last byte. After what was fed, that ends a body with no length, or is an error mid-message. */
  finish(): void {
    this.#isFinishing = true;
    this.#run();
  }

  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    this.#isPaused = false;
    this.#run();
  }

  /** For onHead(): the message has no body whatever it says, like the answer to a HEAD. 1xx, 204 and 304 never have. */
  skipBody(): void {
    this.#native.skipBody();
  }

  /** Ends all parsing, and gives back what was fed and not parsed: after an upgrade, the new protocol's first bytes. */
  stop(): Buffer {
    const rest = this.#view(this.#position, this.#bytes.length);
    this.#isStopped = true;
    this.#release();
    return rest;
  }

  /** Ends all parsing with an error, such as for a limit of the handler's own. */
  refuse(code: string, reason: string): void {
    const bytesParsed = this.#position;
    const rawPacket = this.#bytes === NO_BYTES ? undefined : this.#bytes;
    this.stop();
    const error = new Error(rawPacket === undefined ? "Parse Error" : `Parse Error: ${reason}`);
    this.handler.onError(Object.assign(error, { bytesParsed, code, reason, rawPacket }));
  }

  #view(start: number, end: number): Buffer {
    return Buffer.from(this.#bytes.buffer, this.#bytes.byteOffset + start, end - start);
  }

  #release(): void {
    this.#bytes = NO_BYTES;
    this.#position = 0;
  }

  #run(): void {
    if (this.#isRunning) return;
    this.#isRunning = true;
    try {
      while (!this.#isPaused && !this.#isStopped) {
        if ((this.#inMessage || this.hasBacklog) && this.#step()) continue;
        if (this.hasBacklog) continue;
        this.#release();
        if (this.#isFinishing) this.#endInput();
        return;
      }
    } finally {
      this.#isRunning = false;
    }
  }

  /** Returns whether there was an event. */
  #step(): boolean {
    const text = this.#native.next(this.#bytes, this.#position, results);
    const event = results[Result.EVENT];
    const wasInMessage = this.#inMessage;
    this.#position = results[Result.POSITION];
    this.#inMessage = results[Result.IN_MESSAGE] !== 0;
    const head = event === Event.HEAD ? readHead(text as string) : undefined;
    if (this.#inMessage && !wasInMessage) this.handler.onBegin?.();
    if (this.#isStopped) return false;

    if (head !== undefined) this.handler.onHead(head);
    else if (event === Event.BODY)
      this.handler.onBody(this.#view(results[Result.BODY_START], results[Result.BODY_END]));
    else if (event === Event.END) this.handler.onEnd(text?.split("\n"));
    else if (event === Event.FAULT) this.refuse(...this.#native.fault());
    return event !== Event.NONE;
  }

  #endInput(): void {
    if (this.#isStopped) return;
    const event = this.#native.finish();
    this.#isStopped = true;
    this.#inMessage = false;
    if (event === Event.END) this.handler.onEnd(undefined);
    else if (event === Event.FAULT) this.refuse(...this.#native.fault());
  }
}
