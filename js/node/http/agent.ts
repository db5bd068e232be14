// http.Agent: a pool of sockets for each origin. Packages override its methods, and read its three tables.
import { type Context, current, runInContext } from "../../core/async/current.ts";
import { EventEmitter } from "../../core/events/emitter.ts";
import { invalidArgValue, outOfRange } from "../../core/internal/errors.ts";
import { validateNumber, validateString } from "../../core/internal/validate.ts";
import defer * as absent from "../absent/exports.ts";
import net from "../net.ts";
import { letRest, refuseData } from "../net/socket.ts";
import type { HttpSocket } from "./classes.ts";
import { callableClass } from "../net/callable.ts";
import type { ClientRequest } from "./request.ts";
import type { RequestOptions, SocketCallback } from "./request-options.ts";

export interface AgentOptions extends RequestOptions {
  keepAlive?: boolean;
  keepAliveMsecs?: number;
  keepAliveInitialDelay?: number;
  agentKeepAliveTimeoutBuffer?: number;
  maxSockets?: number;
  maxTotalSockets?: number;
  maxFreeSockets?: number;
  scheduling?: string;
  noDelay?: boolean;
  proxyEnv?: unknown;
  /** What getName() gave, by which node:https keeps sessions. */
  _agentKey?: string;
}

/** By what getName() gives. A list that becomes empty is removed. */
type Table<Item> = Record<string, Item[] | undefined>;

const KEEP_ALIVE = "keep-alive";
const KEEP_ALIVE_HINT = /^timeout=(\d+)/;

/** What a request that waits for a socket was made with. */
const queued = new WeakMap<ClientRequest, { options: AgentOptions; context: Context }>();

function add<Item>(table: Table<Item>, name: string, item: Item): void {
  table[name] ??= [];
  table[name].push(item);
}

function remove<Item>(table: Table<Item>, name: string, item: Item): void {
  const index = table[name]?.indexOf(item) ?? -1;
  if (index !== -1) table[name]?.splice(index, 1);
  if (index !== -1 && table[name]?.length === 0) delete table[name];
}

function countOf(agent: Agent, name: string): number {
  return (agent.sockets[name]?.length ?? 0) + (agent.freeSockets[name]?.length ?? 0);
}

function socketsOf(agent: Agent): HttpSocket[] {
  return [...Object.values(agent.freeSockets), ...Object.values(agent.sockets)].flat() as HttpSocket[];
}

/** `connect` may return the socket, pass it to its callback, or both. */
export function openSocket(
  connect: NonNullable<RequestOptions["createConnection"]>,
  receiver: object,
  options: RequestOptions,
  callback: SocketCallback,
): void {
  let hasAnswered = false;
  const answer: SocketCallback = (error, socket) => {
    if (hasAnswered) return;
    hasAnswered = true;
    callback(error, socket);
  };
  const socket = connect.call(receiver, options, answer);
  if (socket) answer(null, socket);
}

/** Most requests are for the same host as the one before. */
const lastNamed = { header: "", name: "" };

/** The name to ask for in a TLS handshake, which may not be an address. */
function serverNameOf(request: ClientRequest, options: RequestOptions): string | undefined {
  const header = request.getHeader("host");
  if (!header) return net.isIP(options.host) === 0 ? options.host : "";
  validateString(header, "options.headers.host");
  if (header !== lastNamed.header) {
    const name = header.replace(/^\[(.*)\].*|:.*/, "$1");
    lastNamed.header = header;
    lastNamed.name = net.isIP(name) === 0 ? name : "";
  }
  return lastNamed.name;
}

function connectOptionsOf(agent: Agent, request: ClientRequest, given: RequestOptions): AgentOptions {
  const options = { ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (!options.servername && options.servername !== "") options.servername = serverNameOf(request, options);
  return options;
}

function assign(agent: Agent, request: ClientRequest, socket: HttpSocket): void {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) socket.setTimeout?.(timeout);
}

function takeFreeSocket(agent: Agent, name: string): HttpSocket | undefined {
  const free = agent.freeSockets[name];
  if (free === undefined) return undefined;
  let socket: HttpSocket | undefined;
  do socket = agent.scheduling === "fifo" ? free.shift() : free.pop();
  while (socket?.destroyed);
  if (free.length === 0) delete agent.freeSockets[name];
  return socket;
}

/** From the raw list, since most scripts never have the table of headers made. */
function keepAliveHeaderOf(socket: HttpSocket): string {
  const raw = (socket._httpMessage as ClientRequest | null)?.res?.rawHeaders ?? [];
  for (let index = 0; index < raw.length; index += 2) {
    if (raw[index].length === KEEP_ALIVE.length && raw[index].toLowerCase() === KEEP_ALIVE) return raw[index + 1];
  }
  return "";
}

function dropIdleSocket(this: HttpSocket): void {
  this.destroy();
  this.emit("agentRemove");
}

function hasRoomToKeep(agent: Agent, name: string): boolean {
  if (agent.totalSocketCount > agent.maxTotalSockets || countOf(agent, name) > agent.maxSockets) return false;
  return (agent.freeSockets[name]?.length ?? 0) < agent.maxFreeSockets;
}

/** A socket has no request: it goes to the next that waits, into the pool, or away. */
function onFree(this: Agent, socket: HttpSocket, options: AgentOptions): void {
  const name = this.getName(options);
  const next = this.requests[name]?.[0];
  // What a server sent unasked would be taken for the next response.
  if (!socket.writable || socket.readableLength > 0) {
    socket.destroy();
  } else if (next !== undefined) {
    remove(this.requests, name, next);
    runInContext(queued.get(next)?.context, assign, undefined, [this, next, socket]);
  } else if (!this.keepAlive || !socket._httpMessage?.shouldKeepAlive || !hasRoomToKeep(this, name)) {
    socket.destroy();
  } else if (this.keepSocketAlive(socket)) {
    socket._httpMessage = null;
    this.removeSocket(socket, options);
    socket.on("error", dropIdleSocket);
    refuseData(socket, true);
    add(this.freeSockets, name, socket);
  } else {
    socket.destroy();
  }
}

function adopt(agent: Agent, socket: HttpSocket, name: string, options: AgentOptions): void {
  const listeners = Object.entries({
    free: () => agent.emit("free", socket, options),
    close: forget,
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    agentRemove(): void {
      forget();
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
    },
  });
  function forget(): void {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  }
  add(agent.sockets, name, socket);
  agent.totalSocketCount++;
  for (const [event, listener] of listeners) socket.on(event, listener);
  if (agent.listenerCount("keylog") > 0) socket.on("keylog", (line) => agent.emit("keylog", line, socket));
}

/** One for the same origin, or else one that only `maxTotalSockets` has kept waiting. */
function nextToConnect(agent: Agent, name: string): ClientRequest | undefined {
  if (agent.requests[name]?.length) return agent.requests[name][0];
  for (const other in agent.requests) if (!agent.sockets[other]?.length) return agent.requests[other]?.[0];
  return undefined;
}

export class Agent extends EventEmitter {
  declare options: AgentOptions;
  declare defaultPort: number;
  declare protocol: string;
  declare requests: Table<ClientRequest>;
  declare sockets: Table<HttpSocket>;
  declare freeSockets: Table<HttpSocket>;
  declare keepAlive: boolean;
  declare keepAliveMsecs: number;
  declare agentKeepAliveTimeoutBuffer: number;
  declare maxSockets: number;
  declare maxFreeSockets: number;
  declare maxTotalSockets: number;
  declare totalSocketCount: number;
  declare scheduling: string;

  createConnection(...args: unknown[]): HttpSocket | undefined {
    return net.createConnection(...args);
  }

  getName({ host, port, localAddress, family, socketPath }: RequestOptions = {}): string {
    const name = `${host || "localhost"}:${port || ""}:${localAddress || ""}`;
    return `${name}${family === 4 || family === 6 ? `:${family}` : ""}${socketPath ? `:${socketPath}` : ""}`;
  }

  addRequest(request: ClientRequest, target: RequestOptions | string, port?: number, localAddress?: string): void {
    const given = typeof target === "string" ? { host: target, port, localAddress } : target;
    const options = connectOptionsOf(this, request, given);
    const name = this.getName(options);
    const socket = takeFreeSocket(this, name);
    if (socket !== undefined) {
      if (typeof options.highWaterMark === "number") socket._writableState.highWaterMark = options.highWaterMark;
      this.reuseSocket(socket, request);
      assign(this, request, socket);
      add(this.sockets, name, socket);
    } else if (countOf(this, name) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, made) => {
        if (error) request.onSocket(made, error);
        else assign(this, request, made as HttpSocket);
      });
    } else {
      queued.set(request, { options, context: current.context });
      add(this.requests, name, request);
    }
  }

  createSocket(request: ClientRequest, given: RequestOptions, callback: SocketCallback): void {
    const options = connectOptionsOf(this, request, given);
    const timeout = request.timeout || this.options.timeout;
    if (timeout) options.timeout = timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    const name = this.getName(options);
    options._agentKey = name;
    openSocket(this.createConnection, this, options, (error, socket) => {
      if (!error) adopt(this, socket as HttpSocket, name, options);
      callback(error ?? null, socket);
    });
  }

  /** The socket is no longer in use, which may make room for a request that waits. */
  removeSocket(socket: HttpSocket, options: RequestOptions): void {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    const request = nextToConnect(this, name);
    if (request === undefined) return;
    const itsOptions = queued.get(request)?.options ?? options;
    this.createSocket(request, itsOptions, (error, made) => {
      if (!error) {
        made?.emit("free");
        return;
      }
      remove(this.requests, this.getName(itsOptions), request);
      request.onSocket(undefined, error);
    });
  }

  /** Returns whether to keep it. An idle socket does not hold the loop, and is closed before the server would close it. */
  keepSocketAlive(socket: HttpSocket): boolean {
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    letRest(socket);
    const seconds = KEEP_ALIVE_HINT.exec(keepAliveHeaderOf(socket))?.[1];
    const allowed = seconds === undefined ? Infinity : Number(seconds) * 1000 - this.agentKeepAliveTimeoutBuffer;
    if (allowed <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, allowed);
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return true;
  }

  reuseSocket(socket: HttpSocket, request: ClientRequest): void {
    socket.removeListener("error", dropIdleSocket);
    refuseData(socket, false);
    request.reusedSocket = true;
    socket.ref?.();
  }

  destroy(): void {
    for (const socket of socketsOf(this)) socket.destroy();
  }
}

export function initAgent(agent: Agent, given?: AgentOptions): void {
  EventEmitter.call(agent);
  const options: AgentOptions = Object.assign(Object.create(null), given);
  if (options.proxyEnv) throw absent.unavailable("http.Agent(proxyEnv)");
  if (options.noDelay === undefined) options.noDelay = true;
  // A request's path must not be taken for that of a Unix socket.
  options.path = null;
  const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: margin = -1 } = options;

  agent.options = options;
  agent.defaultPort = options.defaultPort || 80;
  agent.protocol = options.protocol || "http:";
  agent.requests = Object.create(null);
  agent.sockets = Object.create(null);
  agent.freeSockets = Object.create(null);
  agent.keepAliveMsecs = options.keepAliveMsecs || 1000;
  agent.keepAlive = options.keepAlive || false;
  agent.maxSockets = options.maxSockets || AgentConstructor.defaultMaxSockets;
  agent.maxFreeSockets = options.maxFreeSockets || 256;
  agent.scheduling = options.scheduling || "lifo";
  agent.maxTotalSockets = maxTotalSockets;
  agent.totalSocketCount = 0;
  agent.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  if (agent.scheduling !== "fifo" && agent.scheduling !== "lifo") {
    throw invalidArgValue("scheduling", agent.scheduling, "must be one of: 'fifo', 'lifo'");
  }
  validateNumber(maxTotalSockets, "maxTotalSockets");
  if (!(maxTotalSockets >= 1)) throw outOfRange("maxTotalSockets", ">= 1", maxTotalSockets);
  agent.on("free", onFree);
}

export const AgentConstructor = Object.assign(callableClass(Agent, initAgent), { defaultMaxSockets: Infinity });

export const GLOBAL_AGENT_OPTIONS: AgentOptions = { keepAlive: true, scheduling: "lifo", timeout: 5000 };

/** A script may replace it, through `http.globalAgent`. */
export const globals: { agent: Agent } = { agent: new AgentConstructor(GLOBAL_AGENT_OPTIONS) };
