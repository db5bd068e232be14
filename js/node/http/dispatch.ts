// Chooses which of a server's events a request is, or answers it when no listener should see it.
import type { HttpSocket } from "./classes.ts";
import type { IncomingMessage } from "./incoming.ts";
import { STATUS_CODES } from "./names.ts";
import type { ServerResponse } from "./response.ts";
import type { HttpServer } from "./server-settings.ts";

const SAYS_CONTINUE = /\b100-continue\b/i;

const STATUS_OF_FAILURE = new Map([
  ["HPE_HEADER_OVERFLOW", 431],
  ["HPE_CHUNK_EXTENSIONS_OVERFLOW", 413],
  ["ERR_HTTP_REQUEST_TIMEOUT", 408],
]);

function answer(response: ServerResponse, status: number, headers?: string[]): void {
  response.writeHead(status, headers);
  response.end();
}

function meetExpectation(server: HttpServer, request: IncomingMessage, response: ServerResponse): void {
  response._expect_continue = SAYS_CONTINUE.test(request.headers.expect as string);
  const event = response._expect_continue ? "checkContinue" : "checkExpectation";
  if (server.listenerCount(event) > 0) {
    server.emit(event, request, response);
  } else if (response._expect_continue) {
    response.writeContinue();
    server.emit("request", request, response);
  } else {
    answer(response, 417);
  }
}

/** `count` says which of its connection's requests this is, from 1. */
export function dispatchRequest(server: HttpServer, request: IncomingMessage, response: ServerResponse, count: number) {
  if (request.httpVersion !== "1.1") {
    server.emit("request", request, response);
    return;
  }
  const most = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
  response.maxRequestsOnConnectionReached = count >= most;
  if (server.requireHostHeader && request.headers.host === undefined) {
    answer(response, 400, ["Connection", "close"]);
  } else if (count > most) {
    server.emit("dropRequest", request, request.socket);
    answer(response, 503);
  } else if (request.headers.expect !== undefined) {
    meetExpectation(server, request, response);
  } else {
    server.emit("request", request, response);
  }
}

/** A `clientError` listener takes over the answering and the closing. */
export function dispatchFailure(server: HttpServer, socket: HttpSocket, error: Error & { code?: string }): void {
  if (server.emit("clientError", error, socket)) return;
  if (socket.writable && !socket._httpMessage?._headerSent) {
    const status = STATUS_OF_FAILURE.get(error.code ?? "") ?? 400;
    socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, "latin1");
  }
  socket.destroy(error);
}
