// net.Server.
import { setReferenced } from "native:handles";
import type { AddressInfo, Endpoint, ListenSettings, Notices } from "native:sockets";
import * as native from "native:sockets";
import { EventEmitter } from "../../core/events/emitter.ts";
import { codedError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { defaultHighWaterMark } from "../stream/classes.ts";
import { errorName, errorText, systemError } from "../../core/internal/system-errors.ts";
import { validateAbortSignal, validateNumber } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import { checkedPort, isPath, type Place, readPlace, refuseOptions, validateHost } from "./arguments.ts";
import defer * as blocked from "./blocked.ts";
import { callableClass } from "./callable.ts";
import { Handle } from "../../core/io/handle.ts";
import { StreamHandle } from "./stream-handle.ts";
import { lookUpForSocket } from "./lookup.ts";
import { adoptHandle, transportOf, type Socket } from "./socket.ts";

interface ServerOptions {
  allowHalfOpen?: boolean;
  pauseOnConnect?: unknown;
  noDelay?: unknown;
  keepAlive?: unknown;
  keepAliveInitialDelay?: number;
  highWaterMark?: number;
  blockList?: unknown;
}

interface ListenOptions extends Place, Partial<ListenSettings> {
  signal?: aborts.SignalLike;
}

interface State {
  /** The handle while its host is being looked up. It is opened early so that it has the site of the listen() call. */
  unbound?: Handle<Notices>;
  address: AddressInfo | string | null;
  referenced: boolean;
  keepAliveInitialDelay: number | undefined;
}

type ConnectionListener = (socket: Socket) => void;

const STATE = Symbol("state");
const DEFAULT_BACKLOG = 511;
const EADDRINUSE = -98;
const LINK_LOCAL = /^fe[89ab].:/i;

function listenError(status: number, { family, address, port }: Endpoint): Error {
  const message = `listen ${errorName(status)}: ${errorText(status)} ${address}${port ? `:${port}` : ""}`;
  const error = Object.assign(systemError(status, "listen", message), { address });
  return family === 0 || port ? Object.assign(error, { port: port ?? -1 }) : error;
}

/** Listens at the first of the endpoints that this machine supports. */
function bind(server: Server, handle: Handle<Notices>, endpoints: Endpoint[], settings: ListenSettings): void {
  const [endpoint, ...others] = endpoints;
  const result = native.listen(handle.id, endpoint, settings);
  if (typeof result !== "number") {
    server._handle = handle;
    server[STATE].address = endpoint.family === 0 ? endpoint.address : result;
    handle.on.connection = (id) => accept(server, id, endpoint.family === 0);
    if (server[STATE].referenced) handle.ref();
    else handle.unref();
    nextTick(() => server.listening && server.emit("listening"));
  } else if (others.length > 0 && result !== EADDRINUSE) {
    bind(server, handle, others, settings);
  } else {
    handle.close();
    const error = listenError(result, endpoint);
    nextTick(() => server.emit("error", error));
  }
}

function bindToHost(server: Server, host: string, port: number, settings: ListenSettings): void {
  const state = server[STATE];
  const handle = new Handle<Notices>(native.openServer(false));
  setReferenced(handle.id, false);
  state.unbound = handle;
  lookUpForSocket(host, { all: true }, (error, found) => {
    if (state.unbound !== handle) return;
    state.unbound = undefined;
    if (error) {
      handle.close();
      server.emit("error", error);
      return;
    }
    const chosen = found.find(({ address }) => !LINK_LOCAL.test(address)) ?? found[0];
    bind(server, handle, [{ ...chosen, port } as Endpoint], settings);
  });
}

function abandonLookup(state: State): void {
  state.unbound?.close();
  state.unbound = undefined;
}

function closeOnAbort(server: Server, signal: aborts.SignalLike | undefined): void {
  validateAbortSignal(signal, "options.signal");
  if (signal?.aborted) {
    nextTick(() => server.close());
  } else if (signal !== undefined) {
    const subscription = aborts.onAbort(signal, () => server.close());
    server.once("close", () => subscription.remove());
  }
}

function describeEnds(id: number): object | undefined {
  const local = native.localAddress(id);
  const remote = native.peerAddress(id);
  if (typeof local === "number" || typeof remote === "number") return undefined;
  return {
    __proto__: null,
    localAddress: local.address,
    localPort: local.port,
    localFamily: local.family,
    remoteAddress: remote.address,
    remotePort: remote.port,
    remoteFamily: remote.family,
  };
}

function comesFrom(id: number, list: blocked.BlockList): boolean {
  const remote = native.peerAddress(id);
  return typeof remote !== "number" && list.check(remote.address, remote.family);
}

function accept(server: Server, id: number, isUnix: boolean): void {
  if (id < 0) {
    server.emit("error", systemError(id, "accept"));
    return;
  }
  const handle = new StreamHandle(id);
  if (server._connections >= (server.maxConnections ?? Infinity)) {
    const ends = describeEnds(id);
    handle.close();
    server.emit("drop", ends);
    return;
  }
  if (server.blockList !== undefined && comesFrom(id, server.blockList)) {
    handle.close();
    return;
  }
  const socket = adoptHandle(handle, {
    allowHalfOpen: server.allowHalfOpen,
    noDelay: server.noDelay,
    keepAlive: server.keepAlive,
    keepAliveInitialDelay: server[STATE].keepAliveInitialDelay,
    readableHighWaterMark: server.highWaterMark,
    writableHighWaterMark: server.highWaterMark,
  });
  socket.server = server;
  server._connections++;
  transportOf(socket).isUnix = isUnix;
  transportOf(socket).onRelease = () => {
    server._connections--;
    closeIfDrained(server);
  };
  if (server.pauseOnConnect) socket.readableFlowing = false;
  else socket.read(0);
  server.emit("connection", socket);
}

function closeIfDrained(server: Server): void {
  if (!server.listening && server._connections === 0) nextTick(() => server.emit("close"));
}

function settingsOf(options: ListenOptions, args: unknown[]): ListenSettings {
  const positionalBacklog = [args[1], args[2]].map(Number).find((value) => value > 0);
  return {
    backlog: (options.backlog || positionalBacklog || DEFAULT_BACKLOG) | 0,
    ipv6Only: options.ipv6Only === true,
    reusePort: options.reusePort === true,
    readableAll: options.readableAll === true,
    writableAll: options.writableAll === true,
  };
}

export class Server extends EventEmitter {
  declare [STATE]: State;
  declare blockList?: blocked.BlockList;
  declare _handle: Handle<Notices> | null;
  declare _connections: number;
  declare allowHalfOpen: boolean;
  declare pauseOnConnect: boolean;
  declare noDelay: boolean;
  declare keepAlive: boolean;
  declare highWaterMark: number;
  declare maxConnections?: number | null;

  listen(...args: unknown[]): this {
    const [options, onListening] = readPlace<ListenOptions>(args);
    if (this.listening) {
      const message = "Listen method has been called more than once without closing.";
      throw codedError(Error, "ERR_SERVER_ALREADY_LISTEN", message);
    }
    native.requireNetwork();
    refuseOptions(options, ["fd", "handle", "_handle"]);
    if (onListening !== undefined) this.once("listening", onListening);
    abandonLookup(this[STATE]);
    closeOnAbort(this, options.signal);

    const settings = settingsOf(options, args);
    const wantsAnyPort =
      args.length === 0 || typeof args[0] === "function" || ("port" in options && options.port == null);
    const givenPort = wantsAnyPort ? 0 : options.port;
    if (typeof givenPort === "number" || typeof givenPort === "string") {
      const port = checkedPort(givenPort, "options.port");
      if (options.host) {
        validateHost(options.host, "hostname");
        bindToHost(this, options.host, port, settings);
      } else {
        const everywhere: Endpoint[] = [
          { family: 6, address: "::", port },
          { family: 4, address: "0.0.0.0", port },
        ];
        bind(this, new Handle<Notices>(native.openServer(false)), everywhere, settings);
      }
    } else if (isPath(options.path)) {
      bind(this, new Handle<Notices>(native.openServer(true)), [{ family: 0, address: options.path }], settings);
    } else {
      const namesAPlace = "port" in options || "path" in options;
      throw invalidArgValue("options", options, namesAPlace ? undefined : 'must have the property "port" or "path"');
    }
    return this;
  }

  get listening(): boolean {
    return !!this._handle;
  }

  /** As in Node, a path outlasts close(). */
  address(): AddressInfo | string | null {
    const { address } = this[STATE];
    if (typeof address === "string") return address;
    return this.listening && address !== null ? { ...address } : null;
  }

  getConnections(callback: (error: null, count: number) => void): this {
    nextTick(callback, null, this._connections);
    return this;
  }

  /** Stops listening. `close` follows once every connection has closed too. */
  close(callback?: (error?: Error) => void): this {
    if (typeof callback === "function") {
      const complain = () => callback(codedError(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running."));
      this.once("close", this.listening ? callback : complain);
    }
    abandonLookup(this[STATE]);
    this._handle?.close();
    this._handle = null;
    closeIfDrained(this);
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.listening) await new Promise((resolve) => this.close(resolve));
  }

  ref(): this {
    this[STATE].referenced = true;
    this._handle?.ref();
    return this;
  }

  unref(): this {
    this[STATE].referenced = false;
    (this._handle ?? this[STATE].unbound)?.unref();
    return this;
  }

  /** Where `captureRejections` sends what an async listener throws. */
  [Symbol.for("nodejs.rejection")](error: Error, event: unknown, socket: Socket): void {
    if (event === "connection") socket.destroy(error);
    else this.emit("error", error);
  }
}

export const ServerConstructor = callableClass(
  Server,
  (server, given?: ServerOptions | ConnectionListener | null, onConnection?: ConnectionListener) => {
    EventEmitter.call(server);
    const [options, listener] = typeof given === "function" ? [{}, given] : [given ?? {}, onConnection];
    if (typeof options !== "object") throw invalidArgType("options", "of type object", options);
    const { keepAliveInitialDelay, highWaterMark = -1 } = options as ServerOptions;
    if (keepAliveInitialDelay !== undefined) validateNumber(keepAliveInitialDelay, "options.keepAliveInitialDelay");
    validateNumber(highWaterMark, "options.highWaterMark");

    defineHidden(server, STATE, { address: null, referenced: true, keepAliveInitialDelay } satisfies State);
    const { blockList } = options as ServerOptions;
    if (blockList) server.blockList = blocked.checkedBlockList(blockList, "options.blockList");
    server._handle = null;
    server._connections = 0;
    server.allowHalfOpen = options.allowHalfOpen || false;
    server.pauseOnConnect = !!options.pauseOnConnect;
    server.noDelay = !!options.noDelay;
    server.keepAlive = !!options.keepAlive;
    server.highWaterMark = highWaterMark < 0 ? defaultHighWaterMark() : highWaterMark;
    if (typeof listener === "function") server.on("connection", listener);
  },
);
