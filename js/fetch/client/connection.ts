// A socket that carries one exchange after another. Its one timer is whichever time-out applies to its state.
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import { setImmediate } from "../../core/timers/immediate.ts";
import type { Timeout } from "../../core/timers/timeout.ts";
import { Buffer } from "../../node/buffer/buffer.ts";
import { type Head, HttpParser, type MessageHandler, type ParseError } from "../../node/http/parser.ts";
import { letRest, type Socket } from "../../node/net/socket.ts";
import { loadErrors } from "../undici.ts";
import type { Exchange } from "./exchange.ts";
import { connectTimeoutError, connectTo, parserError, socketError } from "./sockets.ts";
import { writeChunks, writeWhole } from "./upload.ts";

// undici's defaults.
const CONNECT_TIMEOUT_MS = 10_000;
const HEADERS_TIMEOUT_MS = 300_000;
const BODY_TIMEOUT_MS = 300_000;
const IDLE_TIMEOUT_MS = 4000;
const LONGEST_IDLE_TIMEOUT_MS = 600_000;
/** A connection is dropped this long before the server has said that it will drop it. */
const IDLE_MARGIN_MS = 2000;

export interface Pool {
  send(exchange: Exchange): void;
  add(connection: Connection): void;
  remove(connection: Connection): void;
}

/** While it is `claimed`, it has an exchange of which nothing has been written. */
type State = "connecting" | "awaiting head" | "in body" | "idle" | "claimed" | "closed";

function headerIn(rawHeaders: string[], name: string): string | undefined {
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const candidate = rawHeaders[index];
    if (candidate.length === name.length && candidate.toLowerCase() === name) return rawHeaders[index + 1];
  }
  return undefined;
}

function idleTimeoutAfter({ rawHeaders }: Head): number {
  const seconds = headerIn(rawHeaders, "keep-alive")?.match(/timeout=(\d+)/)?.[1];
  if (seconds === undefined) return IDLE_TIMEOUT_MS;
  return Math.min(Number(seconds) * 1000 - IDLE_MARGIN_MS, LONGEST_IDLE_TIMEOUT_MS);
}

/** Unlike a header, it is read as UTF-8. */
function reasonOf({ text }: Head): string {
  return /[\x80-\xff]/.test(text) ? Buffer.from(text, "latin1").toString() : text;
}

export class Connection implements MessageHandler {
  readonly origin: string;
  readonly #pool: Pool;
  readonly #parser = new HttpParser("responses", this);
  #socket!: Socket;
  #state: State = "connecting";
  #exchange: Exchange | undefined;
  /** That of the final response. */
  #head: Head | undefined;
  #timer: Timeout | undefined;
  #isUploading = false;
  #isPaused = false;

  readonly #onData = (bytes: Uint8Array) => this.#parser.feed(bytes);
  readonly #onTimeout = () => this.#timeOut();

  constructor(pool: Pool, origin: string) {
    this.#pool = pool;
    this.origin = origin;
  }

  open(exchange: Exchange): void {
    this.#socket = connectTo(exchange.handler.url, () => this.#send())
      .on("data", this.#onData)
      .on("end", () => this.#onHangUp(undefined))
      .on("error", (error: Error) => this.#onHangUp(error))
      .on("close", () => this.#state !== "closed" && this.fail(socketError(this.#socket, "closed")));
    this.#take(exchange);
    this.#enter("connecting", CONNECT_TIMEOUT_MS);
  }

  /**
   * The server may have hung up already, and once a request is written it is not safe to send it again. So the loop
   * first looks at the socket, which it does between two immediates.
   */
  reuse(exchange: Exchange): void {
    this.#socket.ref();
    this.#take(exchange);
    this.#enter("claimed");
    setImmediate(setImmediate, () => this.#send());
  }

  setPaused(isPaused: boolean): void {
    if (this.#isPaused === isPaused) return;
    this.#isPaused = isPaused;
    if (isPaused) {
      this.#socket.pause();
    } else {
      this.#timer?.refresh();
      this.#socket.resume();
    }
  }

  fail(error: unknown): void {
    const exchange = this.#release();
    this.#close();
    exchange?.fail(error);
  }

  #take(exchange: Exchange): void {
    this.#exchange = exchange;
    exchange.connection = this;
    exchange.handler.note?.sentOn(this.#socket);
  }

  #release(): Exchange | undefined {
    const exchange = this.#exchange;
    this.#exchange = undefined;
    this.#head = undefined;
    if (exchange === undefined) return undefined;
    exchange.connection = undefined;
    exchange.handler.note?.end();
    return exchange;
  }

  #enter(state: State, timeoutMs?: number): void {
    this.#state = state;
    if (this.#timer !== undefined) clearBackgroundTimeout(this.#timer);
    this.#timer = timeoutMs === undefined ? undefined : setBackgroundTimeout(this.#onTimeout, timeoutMs);
  }

  #close(): void {
    if (this.#state === "closed") return;
    if (this.#state === "idle") this.#pool.remove(this);
    this.#enter("closed");
    this.#parser.stop();
    this.#socket.destroy();
  }

  /** The server has hung up, or spoken out of turn, between two exchanges. */
  #retire(): void {
    const exchange = this.#release();
    this.#close();
    if (exchange !== undefined) this.#pool.send(exchange);
  }

  #send(): void {
    const exchange = this.#exchange;
    if (exchange === undefined) return;
    this.#enter("awaiting head", HEADERS_TIMEOUT_MS);
    exchange.publisher?.writingHead(exchange.lines, this.#socket);
    const { body } = exchange.options;
    // A server that does not expect a body may take it for the next request.
    if (body !== null && !exchange.expectsBody) exchange.isLast = true;
    try {
      if (body === null || ArrayBuffer.isView(body)) writeWhole(this.#socket, exchange, body);
      else this.#upload(exchange, body);
    } catch (error) {
      this.fail(error);
    }
  }

  async #upload(exchange: Exchange, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const restartWait = () => this.#state === "awaiting head" && this.#timer?.refresh();
    this.#isUploading = true;
    try {
      await writeChunks(this.#socket, exchange, chunks, restartWait);
      this.#isUploading = false;
      restartWait();
    } catch (error) {
      this.fail(error);
    }
  }

  /** The time that the script takes, to make the request's body or to read the response's, is not the server's fault. */
  #timeOut(): void {
    if (this.#state === "idle") {
      this.#close();
    } else if (this.#state === "connecting") {
      this.fail(connectTimeoutError(this.#socket, (this.#exchange as Exchange).handler.url, CONNECT_TIMEOUT_MS));
    } else if (this.#state === "in body") {
      if (!this.#isPaused) this.fail(new (loadErrors().BodyTimeoutError)());
    } else if (!this.#isUploading || this.#socket.writableNeedDrain) {
      this.fail(new (loadErrors().HeadersTimeoutError)());
    }
  }

  #onHangUp(error: (Error & { code?: string }) | undefined): void {
    if (this.#state === "closed") return;
    const mayEndBody = this.#head?.keepAlive === false && (error === undefined || error.code === "ECONNRESET");
    if (this.#state === "idle" || this.#state === "claimed") this.#retire();
    else if (mayEndBody) this.#parser.finish();
    else this.fail(error ?? socketError(this.#socket, "other side closed"));
  }

  onBegin(): void {
    if (this.#state === "idle" || this.#state === "claimed") this.#retire();
  }

  onHead(head: Head): void {
    const exchange = this.#exchange as Exchange;
    if (head.upgrade && exchange.options.upgrade !== undefined) {
      this.#handOver(exchange, head);
    } else if (head.upgrade || head.status === 100) {
      this.fail(socketError(this.#socket, head.upgrade ? "bad upgrade" : "bad response"));
    } else if (head.status < 200) {
      this.#timer?.refresh();
    } else {
      this.#head = head;
      this.#enter("in body", BODY_TIMEOUT_MS);
      if (exchange.options.method === "HEAD") this.#parser.skipBody();
      exchange.rawHeaders = head.rawHeaders;
      const reason = reasonOf(head);
      exchange.publisher?.answered(head.status, reason, head.rawHeaders);
      exchange.handler.onResponseStart(exchange, head.status, undefined, reason);
    }
  }

  /** The reports go on naming the socket after the request. */
  #handOver(exchange: Exchange, head: Head): void {
    const socket = this.#socket;
    const rest = this.#parser.stop();
    this.#enter("closed");
    this.#exchange = exchange.connection = undefined;
    socket.off("data", this.#onData).once("close", () => exchange.handler.note?.end());
    // As with a new socket, it starts to flow when it gets a listener.
    socket.readableFlowing = null;
    if (rest.length > 0) socket.unshift(rest);
    exchange.rawHeaders = head.rawHeaders;
    exchange.handler.onRequestUpgrade(exchange, head.status, undefined, socket);
  }

  onBody(chunk: Uint8Array): void {
    const exchange = this.#exchange as Exchange;
    this.#timer?.refresh();
    exchange.handler.onResponseData(exchange, chunk);
  }

  onEnd(rawTrailers: string[] | undefined): void {
    const head = this.#head;
    if (head === undefined) return;
    const exchange = this.#release() as Exchange;
    const isReusable = head.keepAlive && !exchange.isLast && !this.#isUploading && this.#socket.writableLength === 0;
    const idleTimeoutMs = isReusable ? idleTimeoutAfter(head) : 0;
    if (idleTimeoutMs > 0) {
      this.setPaused(false);
      this.#enter("idle", idleTimeoutMs);
      letRest(this.#socket);
      this.#pool.add(this);
    } else {
      this.#close();
    }
    exchange.publisher?.completed(rawTrailers);
    exchange.handler.onResponseEnd(exchange);
  }

  onError(error: ParseError): void {
    const stopsShort = this.#head !== undefined && headerIn(this.#head.rawHeaders, "content-length") !== undefined;
    this.fail(stopsShort ? new (loadErrors().ResponseContentLengthMismatchError)() : parserError(error));
  }
}
