// http.Server, and the parts of it that make any other server speak HTTP.
import type { Listener } from "../../core/events/emitter.ts";
import { validateObject } from "../../core/internal/validate.ts";
import { type Server as NetServer, ServerConstructor as NetServerConstructor } from "../net/server.ts";
import { addMembers } from "../stream/base.ts";
import type { HttpSocket } from "./classes.ts";
import { callableClass } from "../net/callable.ts";
import { Connection } from "./connection.ts";
import { STATUS_CODES } from "./names.ts";
import type { ServerResponse } from "./response.ts";
import { rosterOf } from "./roster.ts";
import { applySettings, type HttpServer, type ServerOptions } from "./server-settings.ts";

type NetOptions = Record<"noDelay" | "keepAlive" | "keepAliveInitialDelay" | "highWaterMark", unknown>;

const ON_REJECTION = Symbol.for("nodejs.rejection");

export function connectionListener(this: HttpServer, socket: HttpSocket): void {
  new Connection(this, socket);
}

function startChecking(this: HttpServer): void {
  rosterOf(this).startChecking();
}

/** Takes (options, listener), where either may be left out. */
export function readServerArguments<Options>(first: unknown, second: unknown): [Options, Listener | undefined] {
  if (typeof first === "function") return [{} as Options, first as Listener];
  validateObject(first ?? {}, "options");
  return [(first ?? {}) as Options, second as Listener | undefined];
}

/** Has a server that is set up already speak HTTP on each socket that comes with the event `socketEvent`. */
export function speakHttp(server: HttpServer, socketEvent: string, options: ServerOptions, onRequest?: Listener): void {
  applySettings(server, options);
  if (onRequest) server.on("request", onRequest);
  server.on(socketEvent, connectionListener);
  server.on("listening", startChecking);
}

function answerFailure(response: ServerResponse): void {
  if (response.headersSent || response.writableEnded) {
    response.destroy();
    return;
  }
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

/** Gives a subclass of net.Server the methods of http.Server. */
export function addServerMethods(Class: { prototype: NetServer }): void {
  const parent = Object.getPrototypeOf(Class.prototype);
  addMembers(Class as { prototype: object }, {
    close(this: HttpServer & { closeIdleConnections(): void }, ...args: unknown[]) {
      this.closeIdleConnections();
      rosterOf(this).stopChecking();
      Reflect.apply(parent.close, this, args);
      return this;
    },

    closeAllConnections(this: HttpServer) {
      for (const { socket } of [...rosterOf(this).members]) socket.destroy();
    },

    closeIdleConnections(this: HttpServer) {
      for (const { socket, isIdle } of [...rosterOf(this).members]) if (isIdle) socket.destroy();
    },

    setTimeout(this: HttpServer, delayMs: number, callback?: Listener) {
      this.timeout = delayMs;
      return callback ? this.on("timeout", callback) : this;
    },

    async [Symbol.asyncDispose](this: NetServer) {
      await new Promise<void>((resolve, reject) => this.close((error) => (error ? reject(error) : resolve())));
    },

    [ON_REJECTION](this: HttpServer, error: Error, event: unknown, ...args: unknown[]) {
      if (event === "request") answerFailure(args[1] as ServerResponse);
      else Reflect.apply(parent[ON_REJECTION], this, [error, event, ...args]);
    },
  });
}

class Server extends NetServerConstructor {}
addServerMethods(Server);

export const ServerConstructor = callableClass(Server, (server, first?: unknown, second?: unknown) => {
  const [options, onRequest] = readServerArguments<ServerOptions & NetOptions>(first, second);
  const { noDelay, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
  const netOptions = { allowHalfOpen: true, noDelay: noDelay ?? true, keepAlive, keepAliveInitialDelay, highWaterMark };
  Reflect.apply(NetServerConstructor, server, [netOptions]);
  speakHttp(server as Server & HttpServer, "connection", options, onRequest);
});
