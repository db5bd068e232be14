// node:http. docs/http.md describes it.
import { validateInteger } from "../core/internal/validate.ts";
import defer * as messages from "../web/message-event.ts";
import { withAbsent } from "./absent/exports.ts";
import { type Agent, AgentConstructor, globals } from "./http/agent.ts";
import { IncomingMessageConstructor } from "./http/incoming.ts";
import { METHODS, STATUS_CODES } from "./http/names.ts";
import { OutgoingMessageConstructor } from "./http/outgoing.ts";
import { MAX_HEAD_SIZE } from "./http/parser.ts";
import { type ClientRequest, ClientRequestConstructor } from "./http/request.ts";
import { ServerResponseConstructor } from "./http/response.ts";
import { connectionListener, ServerConstructor } from "./http/server.ts";
import { validateHeaderName, validateHeaderValue } from "./http/syntax.ts";

function createServer(options?: unknown, onRequest?: unknown): InstanceType<typeof ServerConstructor> {
  return new ServerConstructor(options, onRequest);
}

function request(url: unknown, options?: unknown, onResponse?: unknown): ClientRequest {
  return new ClientRequestConstructor(url, options, onResponse);
}

function get(url: unknown, options?: unknown, onResponse?: unknown): ClientRequest {
  return request(url, options, onResponse).end();
}

export default withAbsent("http", {
  _connectionListener: connectionListener,
  METHODS,
  STATUS_CODES,
  Agent: AgentConstructor,
  ClientRequest: ClientRequestConstructor,
  IncomingMessage: IncomingMessageConstructor,
  OutgoingMessage: OutgoingMessageConstructor,
  Server: ServerConstructor,
  ServerResponse: ServerResponseConstructor,
  createServer,
  validateHeaderName,
  validateHeaderValue,
  get,
  request,
  /** A parser goes with its socket, so none is ever idle and any limit is met. */
  setMaxIdleHTTPParsers(most: unknown): void {
    validateInteger(most, "max", 1);
  },
  get WebSocket(): unknown {
    return builtin("fetch/undici").loadWebSocket().WebSocket;
  },
  get CloseEvent(): unknown {
    return builtin("fetch/undici").loadEvents().CloseEvent;
  },
  get MessageEvent(): unknown {
    return messages.MessageEvent;
  },
  get maxHeaderSize(): number {
    return MAX_HEAD_SIZE;
  },
  get globalAgent(): Agent {
    return globals.agent;
  },
  set globalAgent(agent: Agent) {
    globals.agent = agent;
  },
});
