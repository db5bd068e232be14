// http.IncomingMessage: a request as a server gets it, or a response as a client does.
import type { RequestNote } from "../../core/diagnostics/requests.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as aborts from "../../web/abort.ts";
import { type Done, finished, Readable } from "../stream/classes.ts";
import type { HttpSocket } from "./classes.ts";
import { callableClass } from "../net/callable.ts";
import type { Head } from "./parser.ts";

export type Fields = Record<string, string | string[] | undefined>;
type FieldLists = Record<string, string[]>;

/** A repeat of one of these is dropped, where others are joined. */
const SINGLE_FIELDS = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);
const DEFAULT_MAX_FIELDS = 1000;

const STATE = Symbol("state");

/** The tables of fields are made when they are first read. */
class State {
  headers: Fields | undefined;
  trailers: Fields | undefined;
  headersDistinct: FieldLists | undefined;
  trailersDistinct: FieldLists | undefined;
  /** How many items of rawHeaders and rawTrailers count. */
  headerItems = 0;
  trailerItems = 0;
  controller: aborts.AbortController | undefined;
  /** Its exchange is over, so the socket's closing is no longer its concern. */
  isReleased = false;
  stopWatchingSocket: (() => void) | undefined;
  note: RequestNote | undefined;
}

function addFields(message: IncomingMessage, raw: string[], items: number, fields: Fields): Fields {
  for (let index = 0; index < items; index += 2) message._addHeaderLine(raw[index], raw[index + 1], fields);
  return fields;
}

function listFields(raw: string[], items: number): FieldLists {
  const lists: FieldLists = Object.create(null);
  for (let index = 0; index < items; index += 2) {
    const name = raw[index].toLowerCase();
    lists[name] ??= [];
    lists[name].push(raw[index + 1]);
  }
  return lists;
}

function watchForAbort(message: IncomingMessage, controller: aborts.AbortController): void {
  const { socket, [STATE]: state } = message;
  const abort = () => controller.abort();
  if (message.destroyed && !(message.readableEnded && message.complete)) {
    abort();
  } else if (socket && !state.isReleased) {
    if (socket.destroyed) abort();
    socket.once("close", abort);
    state.stopWatchingSocket = () => socket.off("close", abort);
  }
}

export class IncomingMessage extends Readable {
  declare [STATE]: State;
  declare socket: HttpSocket | null;
  declare client: HttpSocket | null;
  declare httpVersionMajor: number | null;
  declare httpVersionMinor: number | null;
  declare httpVersion: string | null;
  declare complete: boolean;
  declare rawHeaders: string[];
  declare rawTrailers: string[];
  declare joinDuplicateHeaders: boolean | undefined;
  declare aborted: boolean;
  declare upgrade: boolean | null;
  declare url: string;
  declare method: string | null;
  declare statusCode: number | null;
  declare statusMessage: string | null;
  /** The request that a client's response answers. */
  declare req?: object;
  /** Something has begun to read the body. */
  declare _consuming: boolean;
  /** The body is being thrown away. */
  declare _dumped: boolean;

  get connection(): HttpSocket | null {
    return this.socket;
  }

  set connection(socket: HttpSocket | null) {
    this.socket = socket;
  }

  get headers(): Fields {
    const state = stateOf(this);
    state.headers ??= addFields(this, this.rawHeaders, state.headerItems, {});
    return state.headers;
  }

  set headers(fields: Fields) {
    stateOf(this).headers = fields;
  }

  get trailers(): Fields {
    const state = stateOf(this);
    state.trailers ??= addFields(this, this.rawTrailers, state.trailerItems, {});
    return state.trailers;
  }

  set trailers(fields: Fields) {
    stateOf(this).trailers = fields;
  }

  get headersDistinct(): FieldLists {
    const state = stateOf(this);
    state.headersDistinct ??= listFields(this.rawHeaders, state.headerItems);
    return state.headersDistinct;
  }

  set headersDistinct(lists: FieldLists) {
    stateOf(this).headersDistinct = lists;
  }

  get trailersDistinct(): FieldLists {
    const state = stateOf(this);
    state.trailersDistinct ??= listFields(this.rawTrailers, state.trailerItems);
    return state.trailersDistinct;
  }

  set trailersDistinct(lists: FieldLists) {
    stateOf(this).trailersDistinct = lists;
  }

  /** Aborts if the message is cut short, or its connection closes before the exchange is over. */
  get signal(): aborts.AbortSignal {
    const state = stateOf(this);
    if (state.controller === undefined) {
      state.controller = new aborts.AbortController();
      watchForAbort(this, state.controller);
    }
    return state.controller.signal;
  }

  setTimeout(delayMs: number, callback?: () => void): this {
    if (callback) this.on("timeout", callback);
    this.socket?.setTimeout?.(delayMs);
    return this;
  }

  override _read(): void {
    if (!this._consuming) {
      this._consuming = true;
      this._readableState.readingMore = false;
      this[STATE].note?.reading();
    }
    readOn(this.socket);
  }

  override _destroy(error: Error | null, done: Done): void {
    if (this.readableEnded && this.complete && !error) {
      done();
      return;
    }
    // Unlike other streams' errors, this one is thrown only at those who listen for it.
    const finish = (cause: Error | null) => done(this.listenerCount("error") > 0 ? cause : null);
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
      release(this);
      this[STATE].controller?.abort();
    }
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed) {
      nextTick(finish, error);
      return;
    }
    socket.destroy(error);
    const stopWatching = finished(socket, (failure) => {
      stopWatching();
      nextTick(finish, ownFailure(failure) ?? error);
    });
  }

  _addHeaderLines(raw: string[] | undefined, items: number): void {
    if (!raw?.length) return;
    const state = stateOf(this);
    if (this.complete) {
      this.rawTrailers = raw;
      state.trailerItems = items;
    } else {
      this.rawHeaders = raw;
      state.headerItems = items;
    }
    const made = this.complete ? state.trailers : state.headers;
    if (made) addFields(this, raw, items, made);
  }

  _addHeaderLine(rawName: string, value: string, fields: Fields): void {
    const name = rawName.toLowerCase();
    const earlier = fields[name];
    if (name === "set-cookie") {
      if (earlier === undefined) fields[name] = [value];
      else (earlier as string[]).push(value);
    } else if (typeof earlier !== "string") {
      fields[name] = value;
    } else if (this.joinDuplicateHeaders || !SINGLE_FIELDS.has(name)) {
      fields[name] = `${earlier}${name === "cookie" ? ";" : ","} ${value}`;
    }
  }

  _dump(): void {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners("data");
    if (this.complete && !this.destroyed && this.readableLength === 0) this.read(0);
    else this.resume();
  }
}

/** Packages make messages from the prototype alone, which itself must get no state for them to share. */
function stateOf(message: IncomingMessage): State {
  const known = message[STATE];
  if (known !== undefined) return known;
  const state = new State();
  if (message !== IncomingMessage.prototype && !Object.hasOwn(message, "constructor")) message[STATE] = state;
  return state;
}

export function initIncoming(message: IncomingMessage, socket: HttpSocket): void {
  Readable.call(message, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // No read ahead: _read() must mean that someone wants the body.
  message._readableState.readingMore = true;
  message[STATE] = new State();
  message.socket = socket;
  message.httpVersionMajor = null;
  message.httpVersionMinor = null;
  message.httpVersion = null;
  message.complete = false;
  message.rawHeaders = [];
  message.rawTrailers = [];
  message.joinDuplicateHeaders = false;
  message.aborted = false;
  message.upgrade = null;
  message.url = "";
  message.method = null;
  message.statusCode = null;
  message.statusMessage = null;
  message.client = socket;
  message._consuming = false;
  message._dumped = false;
}

export const IncomingMessageConstructor = callableClass(IncomingMessage, initIncoming);

/** What finished() reported of a socket that was destroyed on purpose, unless it was only that. */
export function ownFailure(failure: Error | null | undefined): Error | undefined {
  return !failure || Reflect.get(failure, "code") === "ERR_STREAM_PREMATURE_CLOSE" ? undefined : failure;
}

export function readOn(socket: HttpSocket | null): void {
  if (socket?.readable && !socket._paused) socket.resume();
}

export interface ReaderSettings {
  joinDuplicateHeaders?: boolean;
  maxHeadersCount?: number | null;
}

/** How many items of rawHeaders count. */
export function maxItemsOf({ maxHeadersCount }: ReaderSettings): number {
  const most = maxHeadersCount ?? DEFAULT_MAX_FIELDS;
  return most > 0 ? most * 2 : Infinity;
}

export function receiveHead(message: IncomingMessage, head: Head, settings: ReaderSettings): void {
  const { major, minor, rawHeaders } = head;
  message.httpVersionMajor = major;
  message.httpVersionMinor = minor;
  message.httpVersion = major === 1 && minor === 1 ? "1.1" : `${major}.${minor}`;
  message.joinDuplicateHeaders = settings.joinDuplicateHeaders;
  message.upgrade = head.upgrade;
  message._addHeaderLines(rawHeaders, Math.min(maxItemsOf(settings), rawHeaders.length));
}

export function receiveBody(message: IncomingMessage, chunk: Uint8Array, socket: HttpSocket): void {
  if (!message._dumped && !message.push(chunk)) socket.pause();
}

export function receiveEnd(message: IncomingMessage, rawTrailers: string[] | undefined, socket: HttpSocket): void {
  message.complete = true;
  if (rawTrailers !== undefined) message._addHeaderLines(rawTrailers, rawTrailers.length);
  message.push(null);
  readOn(socket);
}

/** The exchange is over, and the socket may go on to another. */
export function release(message: IncomingMessage): void {
  const state = message[STATE];
  state.isReleased = true;
  state.stopWatchingSocket?.();
}

export function reportReadingTo(message: IncomingMessage, note: RequestNote): void {
  message[STATE].note = note;
}
