// https.Server.
import { callableClass } from "../net/callable.ts";
import { addServerMethods, readServerArguments, speakHttp } from "../http/server.ts";
import type { HttpServer, ServerOptions as HttpOptions } from "../http/server-settings.ts";
import { type ServerOptions as TlsOptions, ServerConstructor as TlsServer } from "../tls/server.ts";
import type { TLSSocket } from "../tls/socket.ts";

class Server extends TlsServer {}
addServerMethods(Server);

function onFailedHandshake(this: Server, error: Error, socket: TLSSocket): void {
  this.emit("clientError", error, socket);
}

export const ServerConstructor = callableClass(Server, (server, first?: unknown, second?: unknown) => {
  const [options, onRequest] = readServerArguments<HttpOptions & TlsOptions>(first, second);
  const ALPNProtocols = options.ALPNProtocols ?? (options.ALPNCallback ? undefined : ["http/1.1"]);
  Reflect.apply(TlsServer, server, [{ noDelay: true, ...options, ALPNProtocols }]);
  speakHttp(server as Server & HttpServer, "secureConnection", options, onRequest);
  server.on("tlsClientError", onFailedHandshake);
});
