// node:https. docs/http.md describes it.
import { GLOBAL_AGENT_OPTIONS } from "./http/agent.ts";
import { type ClientRequest, ClientRequestConstructor } from "./http/request.ts";
import { readRequestArguments } from "./http/request-options.ts";
import { AgentConstructor } from "./https/agent.ts";
import { ServerConstructor } from "./https/server.ts";

function createServer(options?: unknown, onRequest?: unknown): InstanceType<typeof ServerConstructor> {
  return new ServerConstructor(options, onRequest);
}

function request(...args: unknown[]): ClientRequest {
  const [options, onResponse] = readRequestArguments(args);
  options._defaultAgent = https.globalAgent;
  return new ClientRequestConstructor(options, onResponse);
}

function get(...args: unknown[]): ClientRequest {
  return request(...args).end();
}

const https = {
  Agent: AgentConstructor,
  globalAgent: new AgentConstructor(GLOBAL_AGENT_OPTIONS),
  Server: ServerConstructor,
  createServer,
  get,
  request,
};

export default https;
