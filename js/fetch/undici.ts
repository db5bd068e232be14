// Headers, Request, Response, FormData and WebSocket are npm undici's, as Node's are. What moves the bytes is not: its
// fetch makes several streams for each request, and its client has timers of its own and needs WebAssembly.
//
// tools/patches/undici/ and undici/platform.ts fit the package in. It is CommonJS, so a part runs when it is required.
import type { Body } from "./body.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { HeadersList, RequestState, ResponseState, Signal, Url } from "./undici/state.ts";

declare function require<Exports>(file: string): Exports;

type Class<Instance = object> = new (...args: unknown[]) => Instance;

export const { Headers, HeadersList: HeaderList } = require<{
  Headers: Class;
  HeadersList: Class<HeadersList>;
}>("undici/lib/web/fetch/headers.js");

export const { FormData } = require<{ FormData: Class }>("undici/lib/web/fetch/formdata.js");

export const { extractBody } = require<{
  extractBody(source: unknown): [body: Body, type: string | null];
}>("undici/lib/web/fetch/body.js");

export const { Response, fromInnerResponse, makeResponse } = require<{
  Response: Class;
  fromInnerResponse(state: ResponseState, guard: "immutable"): object;
  makeResponse(parts: Partial<ResponseState>): ResponseState;
}>("undici/lib/web/fetch/response.js");

export const { Request, getGivenSignal, getRequestDispatcher, getRequestState } = require<{
  Request: Class;
  getGivenSignal(request: object): Signal | null;
  getRequestDispatcher(request: object): Dispatcher | undefined;
  getRequestState(request: object): RequestState;
}>("undici/lib/web/fetch/request.js");

/** Steps of the Fetch Standard. */
export const steps = require<{
  appendRequestOriginHeader(request: RequestState): void;
  determineRequestsReferrer(request: RequestState): Url | string;
  requestBadPort(request: RequestState): "allowed" | "blocked";
  responseLocationURL(response: ResponseState, fragment: string): Url | null;
  sameOrigin(left: Url, right: Url): boolean;
  setRequestReferrerPolicyOnRedirect(request: RequestState, response: ResponseState): void;
  simpleRangeHeaderValue(
    header: string,
    allowsSpace: true,
  ): Record<`range${"Start" | "End"}Value`, number | null> | "failure";
}>("undici/lib/web/fetch/util.js");

export const dataUrls = require<{
  dataURLProcessor(url: Url): { mimeType: object; body: Uint8Array } | "failure";
  serializeAMimeType(mimeType: object): string;
}>("undici/lib/web/fetch/data-url.js");

type ErrorName =
  | "BodyTimeoutError"
  | "ConnectTimeoutError"
  | "HTTPParserError"
  | "HeadersOverflowError"
  | "HeadersTimeoutError"
  | "InvalidArgumentError"
  | "NotSupportedError"
  | "RequestContentLengthMismatchError"
  | "ResponseContentLengthMismatchError"
  | "SocketError";

/** Gives the classes back their names, since the bundler renames one that refers to itself. */
function named<Classes extends object>(classes: Classes): Classes {
  for (const [name, value] of Object.entries(classes)) Reflect.defineProperty(value, "name", { value: name });
  return classes;
}
named({ FormData, Headers, Request, Response });

type Errors = Record<ErrorName, Class<Error>>;
let errors: Errors | undefined;

/** They pass `instanceof` against the classes of a script's own copy of undici. */
export function loadErrors(): Errors {
  errors ??= named(require<Errors>("undici/lib/core/errors.js"));
  return errors;
}

export function loadIntegrity(): { bytesMatch(bytes: Uint8Array, integrity: string): boolean } {
  return require("undici/lib/web/subresource-integrity/subresource-integrity.js");
}

export function loadWebSocket(): { WebSocket: Class } {
  loadEvents();
  return named(require("undici/lib/web/websocket/websocket.js"));
}

export function loadEvents(): { CloseEvent: Class; ErrorEvent: Class } {
  return named(require("undici/lib/web/websocket/events.js"));
}
