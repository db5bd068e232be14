// node:_http_common. It is private to Node, but nock and msw parse what they intercept with its HTTPParser.
import { type Head, HttpParser, MAX_HEAD_SIZE, type MessageHandler, type ParseError } from "./http/parser.ts";

/** In llhttp's order, since a method is given as its place in this list. */
const methods = `DELETE GET HEAD POST PUT CONNECT OPTIONS TRACE COPY LOCK MKCOL MOVE PROPFIND PROPPATCH SEARCH UNLOCK
  BIND REBIND UNBIND ACL REPORT MKACTIVITY CHECKOUT MERGE M-SEARCH NOTIFY SUBSCRIBE UNSUBSCRIBE PATCH PURGE MKCALENDAR
  LINK UNLINK SOURCE QUERY`.split(/\s+/);

/** What the callback for a head may return. */
const SKIP_BODY = 1;
const SKIP_BODY_AND_UPGRADE = 2;

/** Calls the functions that a script has put on its HTTPParser, under their numbers. */
class Relay implements MessageHandler {
  readonly parser: HttpParser;
  error: ParseError | undefined;
  /** Once a message has changed the protocol: how many bytes followed it. */
  leftOver: number | undefined;
  readonly #target: HTTPParser;
  #upgrades = false;

  constructor(target: HTTPParser, type: number, maxHeadSize: number) {
    this.#target = target;
    this.parser = new HttpParser(type === HTTPParser.REQUEST ? "requests" : "responses", this, maxHeadSize);
  }

  onBegin(): void {
    this.#target[HTTPParser.kOnMessageBegin]?.();
  }

  onHead({ major, minor, rawHeaders, method, text, status, upgrade, keepAlive }: Head): void {
    const firstLine =
      method === "" ? [undefined, undefined, status, text] : [methods.indexOf(method), text, undefined, undefined];
    const values = [major, minor, rawHeaders, ...firstLine, upgrade, keepAlive];
    const answer = this.#target[HTTPParser.kOnHeadersComplete]?.(...values);
    if (answer === SKIP_BODY || answer === SKIP_BODY_AND_UPGRADE) this.parser.skipBody();
    this.#upgrades = upgrade || answer === SKIP_BODY_AND_UPGRADE;
  }

  onBody(chunk: Uint8Array): void {
    this.#target[HTTPParser.kOnBody]?.(chunk);
  }

  onEnd(rawTrailers: string[] | undefined): void {
    if (rawTrailers !== undefined) this.#target[HTTPParser.kOnHeaders]?.(rawTrailers, "");
    this.#target[HTTPParser.kOnMessageComplete]?.();
    if (this.#upgrades) this.leftOver = this.parser.stop().length;
  }

  onError(error: ParseError): void {
    this.error = error;
  }
}

class HTTPParser {
  static readonly REQUEST = 1;
  static readonly RESPONSE = 2;
  static readonly kOnMessageBegin = 0;
  static readonly kOnHeaders = 1;
  static readonly kOnHeadersComplete = 2;
  static readonly kOnBody = 3;
  static readonly kOnMessageComplete = 4;
  static readonly kOnExecute = 5;
  static readonly kOnTimeout = 6;

  [callback: number]: ((...values: unknown[]) => unknown) | null | undefined;
  #relay = new Relay(this, HTTPParser.REQUEST, MAX_HEAD_SIZE);

  initialize(type: number, _resource?: object, maxHeadSize = 0): void {
    this.#relay = new Relay(this, type, maxHeadSize || MAX_HEAD_SIZE);
  }

  /** Gives the error, or how many of the bytes were HTTP. */
  execute(bytes: Uint8Array): number | Error {
    const relay = this.#relay;
    if (relay.leftOver !== undefined) return 0;
    relay.parser.feed(bytes);
    return relay.error ?? bytes.length - (relay.leftOver ?? 0);
  }

  finish(): Error | undefined {
    this.#relay.parser.finish();
    return this.#relay.error;
  }

  // Node keeps its parsers in lists and pools. These are simply collected.
  close(): void {}
  free(): void {}
  remove(): void {}
}

export default { HTTPParser, methods };
