// Sends the request that opens a WebSocket. undici calls this in the place of its own fetch, and checks the answer.
import { noteRequest } from "../core/diagnostics/requests.ts";
import { Buffer } from "../node/buffer/buffer.ts";
import { AbortController } from "../web/abort.ts";
import { type Dispatcher, getGlobalDispatcher } from "./dispatcher.ts";
import { fetchOverHttp } from "./fetch.ts";
import type { Errand } from "./transfer.ts";
import type { RequestState, ResponseState } from "./undici/state.ts";

interface Handshake {
  request: RequestState;
  dispatcher: Dispatcher | undefined;
  processResponse(response: ResponseState | { type: "error"; error: unknown }): void;
}

const UNAUTHORIZED = 401;

/** Credentials in the URL are sent only when the server asks for them. */
async function answerTo(errand: Errand): Promise<ResponseState> {
  const { urlList, headersList } = errand.request;
  const { username, password } = urlList[0];
  const response = await fetchOverHttp(errand);
  if (response.status !== UNAUTHORIZED || username + password === "") return response;
  if (headersList.contains("authorization", true)) return response;
  errand.transfer?.cancel();
  headersList.append("Authorization", `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`, false);
  return fetchOverHttp(errand);
}

export function fetching({ request, dispatcher = getGlobalDispatcher(), processResponse }: Handshake): object {
  const controller = new AbortController();
  const { signal } = controller;
  const note = noteRequest("WebSocket", () => request.urlList[0].href.replace("http", "ws"));
  const errand: Errand = { request, signal, dispatcher, note, transfer: undefined };

  function onAnswer(response: ResponseState): void {
    errand.transfer?.cancel();
    processResponse(response);
    // Before it has accepted the answer, undici does not know of the socket.
    if (signal.aborted) response.socket?.destroy();
  }

  function onFailure(error: unknown): void {
    // close() has reported its own failure.
    if (!signal.aborted) processResponse({ type: "error", error });
  }

  answerTo(errand).then(onAnswer, onFailure);
  return { dispatcher, abort: () => controller.abort() };
}
