// Opens a connection's socket, and words its failures as undici does.
import type { ParseError } from "../../node/http/parser.ts";
import type { Socket } from "../../node/net/socket.ts";
import net from "../../node/net.ts";
import defer * as tls from "../../node/tls.ts";
import type { Url } from "../undici/state.ts";
import { loadErrors } from "../undici.ts";

const TCP_KEEP_ALIVE_MS = 60_000;

function placeOf(url: Url): { host: string; port: number } {
  const defaultPort = url.protocol === "https:" ? 443 : 80;
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: url.port === "" ? defaultPort : Number(url.port) };
}

export function connectTo(url: Url, onReady: () => void): Socket {
  const place = placeOf(url);
  const servername = net.isIP(place.host) === 0 ? place.host : undefined;
  const socket: Socket =
    url.protocol === "https:"
      ? tls.default.connect({ ...place, servername, ALPNProtocols: ["http/1.1"] }).once("secureConnect", onReady)
      : net.connect(place).once("connect", onReady);
  return socket.setNoDelay(true).setKeepAlive(true, TCP_KEEP_ALIVE_MS);
}

export function connectTimeoutError(socket: Socket, url: Url, delayMs: number): Error {
  const { host, port } = placeOf(url);
  const addresses = socket.autoSelectFamilyAttemptedAddresses;
  const attempted = addresses === undefined ? `address: ${host}:${port}` : `addresses: ${addresses.join(", ")}`;
  return new (loadErrors().ConnectTimeoutError)(
    `Connect Timeout Error (attempted ${attempted}, timeout: ${delayMs}ms)`,
  );
}

export function socketError(socket: Socket, message: string): Error {
  const { localAddress, localPort, remoteAddress, remotePort, remoteFamily, timeout, bytesWritten, bytesRead } = socket;
  const facts = { localAddress, localPort, remoteAddress, remotePort, remoteFamily, timeout, bytesWritten, bytesRead };
  return new (loadErrors().SocketError)(message, facts);
}

export function parserError({ code, reason, rawPacket, bytesParsed }: ParseError): Error {
  const errors = loadErrors();
  if (code === "HPE_HEADER_OVERFLOW") return new errors.HeadersOverflowError();
  const message = `Response does not match the HTTP/1.1 protocol (${reason})`;
  return new errors.HTTPParserError(message, code.replace("HPE_", ""), rawPacket?.subarray(bytesParsed) ?? "");
}
