// fetch(): the Fetch Standard's main steps, as far as they apply where there is no page, cache or cookie jar.
import { noteRequest } from "../core/diagnostics/requests.ts";
import { type Body, bodyOf } from "./body.ts";
import { getGlobalDispatcher } from "./dispatcher.ts";
import defer * as local from "./local.ts";
import defer * as redirects from "./redirects.ts";
import { headersToSend } from "./request-headers.ts";
import { type Errand, Transfer } from "./transfer.ts";
import type { RequestState, ResponseState } from "./undici/state.ts";
import * as undici from "./undici.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const PROXY_AUTHENTICATION_REQUIRED = 407;
const MISDIRECTED = 421;

function isRepeatable({ body }: RequestState): boolean {
  return body === null || body.source !== null;
}

/** Sends the request, and again for each redirect. What it throws is the cause of a network error. */
export async function fetchOverHttp(errand: Errand): Promise<ResponseState> {
  const { request } = errand;
  let wasMisdirected = false;
  for (;;) {
    if (undici.steps.requestBadPort(request) === "blocked") throw new Error("bad port");
    const transfer = new Transfer(errand);
    const response = await transfer.send(headersToSend(request));
    const { status } = response;
    if (status === PROXY_AUTHENTICATION_REQUIRED) {
      transfer.cancel();
      throw new Error();
    }
    if (status === MISDIRECTED && !wasMisdirected && isRepeatable(request)) {
      wasMisdirected = true;
      transfer.cancel();
    } else if (REDIRECTS.includes(status) && redirects.isToBeFollowed(request, response)) {
      transfer.cancel();
      redirects.follow(request, response);
    } else {
      errand.transfer = transfer;
      return response;
    }
    if (request.body !== null) request.body = undici.extractBody(request.body.source)[0];
  }
}

async function checkedBody(body: Body | null, integrity: string): Promise<Body> {
  if (body === null) throw new Error();
  const bytes = await new Promise<Uint8Array>((resolve, reject) => body.readAll(resolve, reject));
  if (!undici.loadIntegrity().bytesMatch(bytes, integrity)) throw new Error("integrity mismatch");
  return bodyOf(bytes);
}

/** What the script may see of the response. */
function exposed(request: RequestState, response: ResponseState): ResponseState {
  response.type = request.responseTainting;
  response.urlList = request.urlList;
  return response.type === "opaque" ? { ...response, status: 0, statusText: "", body: null } : response;
}

export async function fetch(input: unknown, init: unknown): Promise<object> {
  const given = new undici.Request(input, init);
  const request = undici.getRequestState(given);
  const signal = undici.getGivenSignal(given);
  const [url] = request.urlList;
  try {
    if (signal?.aborted) throw signal.reason;
    const errand: Errand = {
      request,
      signal,
      dispatcher: undici.getRequestDispatcher(given) ?? getGlobalDispatcher(),
      note: noteRequest(request.method, () => url.href),
      transfer: undefined,
    };
    const isHttp = url.protocol === "http:" || url.protocol === "https:";
    const state = exposed(request, await (isHttp ? fetchOverHttp(errand) : local.fetchLocally(request)));
    if (request.integrity !== "") state.body = await checkedBody(state.body, request.integrity);
    if (signal?.aborted) throw signal.reason;
    const response = undici.fromInnerResponse(state, "immutable");
    errand.transfer?.cancelIfAbandoned(response, state.body);
    return response;
  } catch (cause) {
    if (!signal?.aborted) throw new TypeError("fetch failed", { cause });
    request.body?.discard(signal.reason);
    throw signal.reason;
  }
}
