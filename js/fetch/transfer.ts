// One request and its response, from fetch's side of the dispatcher.
import type { RequestNote } from "../core/diagnostics/requests.ts";
import { QueuedFinalizationRegistry } from "../core/host/finalization.ts";
import defer * as names from "../node/http/names.ts";
import type { Socket } from "../node/net/socket.ts";
import defer * as listening from "../web/abort-listener.ts";
import defer * as exceptions from "../web/dom-exception.ts";
import { Body, type Feed } from "./body.ts";
import defer * as decoding from "./decoding.ts";
import type { Controller, Dispatcher, DispatchOptions, OwnHandler, ParsedHeaders } from "./dispatcher.ts";
import { Incoming } from "./incoming.ts";
import type { HeadersList, RequestState, ResponseState, Signal, Url } from "./undici/state.ts";
import { makeResponse } from "./undici.ts";

/** What stays the same through a fetch's redirects. */
export interface Errand {
  readonly request: RequestState;
  readonly signal: Signal | null;
  readonly dispatcher: Dispatcher;
  readonly note: RequestNote | undefined;
  /** The one that brought the final response. */
  transfer: Transfer | undefined;
}

const WITHOUT_BODY = [204, 205, 304];

const abandoned = new QueuedFinalizationRegistry<Body>((body) =>
  body.discard("Response object has been garbage collected"),
);

/** An empty query keeps its question mark, which `search` does not show. */
function pathOf(url: Url): string {
  const { pathname, search } = url;
  return pathname + (search === "" && url.href.split("#", 1)[0].endsWith("?") ? "?" : search);
}

/** Another dispatcher's raw headers are buffers, and its interceptors may leave only the parsed ones. */
function copyHeaders(list: HeadersList, raw: unknown, parsed: ParsedHeaders): void {
  const items = Array.isArray(raw) ? raw : Object.entries(parsed ?? {}).flat();
  for (let index = 0; index < items.length; index += 2) {
    const name = textOf(items[index]).toLowerCase();
    const value = items[index + 1];
    if (Array.isArray(value)) for (const each of value) list.append(name, textOf(each), true);
    else list.append(name, textOf(value), true);
  }
}

function textOf(item: { toString(encoding: string): string }): string {
  return typeof item === "object" ? item.toString("latin1") : `${item}`;
}

async function* chunksOf(feed: Feed): AsyncGenerator<Uint8Array> {
  for (let chunk = await feed.read(); chunk !== undefined; chunk = await feed.read()) yield chunk;
}

export class Transfer implements OwnHandler {
  readonly url: Url;
  readonly note: RequestNote | undefined;
  readonly #errand: Errand;
  readonly #head = Promise.withResolvers<ResponseState>();
  #controller: Controller | undefined;
  #subscription: listening.Subscription | undefined;
  /** A request's body, if it is sent piece by piece. */
  #upload: Feed | undefined;
  #incoming: Incoming | undefined;
  #decoder: decoding.Decoder | undefined;
  #isOver = false;
  /** Why it ended early, for a dispatcher that starts it afterwards. */
  #reason: unknown;

  constructor(errand: Errand) {
    const { urlList } = errand.request;
    this.#errand = errand;
    this.url = urlList[urlList.length - 1];
    this.note = errand.note;
  }

  /** Resolves when the response's head has come. */
  send(headers: Record<string, string>): Promise<ResponseState> {
    const { request, signal, dispatcher } = this.#errand;
    if (signal?.aborted) throw signal.reason;
    if (request.cache === "only-if-cached") throw new Error("only if cached");
    if (signal !== null) this.#subscription = listening.onAbort(signal, () => this.#stop(signal.reason, signal.reason));
    try {
      const options: DispatchOptions = {
        path: pathOf(this.url),
        origin: this.url.origin,
        method: request.method,
        body: request.body === null ? null : this.#bodyToSend(request.body),
        headers,
        upgrade: request.mode === "websocket" ? "websocket" : undefined,
      };
      dispatcher.dispatch(options, this);
    } catch (error) {
      this.#fail(error);
    }
    return this.#head.promise;
  }

  #bodyToSend(body: Body): DispatchOptions["body"] {
    // A mock compares it with what it expects.
    if (this.#errand.dispatcher.isMockActive) return (body.source ?? body.stream) as Uint8Array;
    const feed = body.take(true);
    const whole = body.source === null ? undefined : feed.takeWhole?.();
    if (whole !== undefined) return whole[0];
    this.#upload = feed;
    return chunksOf(feed);
  }

  /** The rest of the response is not wanted. */
  cancel(reason?: unknown): void {
    if (this.#isOver) return;
    const error = reason ?? new exceptions.DOMException("The operation was aborted.", "AbortError");
    this.#stop(error, error);
  }

  /** The script is reading the body, and has used up what had come. */
  resume(): void {
    this.note?.reading();
    if (this.#decoder === undefined) this.#controller?.resume();
    else this.#decoder.resume();
  }

  /** Frees the connection if the script drops the response with the body still to come. */
  cancelIfAbandoned(response: object, body: Body | null): void {
    if (this.#isOver) return;
    if (body === null) this.cancel();
    else abandoned.register(response, body, this);
  }

  onRequestStart(controller: Controller): void {
    this.#controller = controller;
    if (this.#isOver) controller.abort(this.#reason);
  }

  onRequestUpgrade(controller: Controller, status: number, headers: ParsedHeaders, socket: Socket): void {
    const response = makeResponse({ status, statusText: names.STATUS_CODES[status], socket });
    copyHeaders(response.headersList, controller?.rawHeaders, headers);
    this.#finish();
    this.#head.resolve(response);
  }

  onResponseStart(controller: Controller, status: number, headers: ParsedHeaders, statusText: string): void {
    if (status < 200 || this.#isOver) return;
    const response = makeResponse({ status, statusText });
    copyHeaders(response.headersList, controller?.rawHeaders, headers);
    const { request, signal } = this.#errand;
    if (request.method !== "HEAD" && !WITHOUT_BODY.includes(status)) {
      const codings = response.headersList.get("content-encoding", true);
      try {
        if (codings !== null) this.#decoder = this.#decoderFor(codings, controller);
      } catch (error) {
        this.#fail(error);
        return;
      }
      this.#incoming = new Incoming(this, signal);
      response.body = new Body(undefined, null, null, this.#incoming);
    }
    this.note?.answered();
    this.#head.resolve(response);
  }

  #decoderFor(codings: string, controller: Controller): decoding.Decoder | undefined {
    return decoding.decoderFor(codings, {
      onData: (chunk) => (this.#incoming as Incoming).push(chunk),
      onDrain: () => controller.resume(),
      onEnd: () => this.#end(),
      onError: (error) => this.#fail(error),
    });
  }

  onResponseData(controller: Controller, chunk: Uint8Array): void {
    if (this.#isOver || this.#incoming === undefined) return;
    if (!(this.#decoder ?? this.#incoming).push(chunk)) controller.pause();
  }

  onResponseEnd(): void {
    this.#controller = undefined;
    if (this.#decoder === undefined) this.#end();
    else this.#decoder.end();
  }

  onResponseError(_controller: Controller, error: unknown): void {
    this.#controller = undefined;
    this.#fail(error);
  }

  #end(): void {
    if (this.#isOver) return;
    // A decoder ends at the end of its format, which more bytes may follow.
    const controller = this.#controller;
    this.#finish();
    this.#incoming?.end();
    if (this.#decoder !== undefined) controller?.resume();
  }

  #fail(cause: unknown): void {
    this.#stop(cause, this.#incoming && new TypeError("terminated", { cause }));
  }

  #stop(reason: unknown, bodyError: unknown): void {
    if (this.#isOver) return;
    const controller = this.#controller;
    this.#reason = reason;
    this.#finish();
    controller?.abort(reason);
    this.#head.reject(reason);
    this.#incoming?.fail(bodyError);
  }

  #finish(): void {
    this.#isOver = true;
    this.#controller = undefined;
    this.#subscription?.remove();
    // The registry holds the body, which may lead back to the response by way of a listener on the signal.
    abandoned.unregister(this);
    this.#decoder?.destroy();
    if (this.#upload !== undefined) Promise.resolve(this.#upload.cancel(this.#reason)).catch(() => {});
  }
}
