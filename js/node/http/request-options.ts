// Reads the arguments of http.request(), and gives a request the headers that its options imply.
import { invalidArgType } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as urls from "../../web/url.ts";
import { Buffer } from "../buffer/buffer.ts";
import { urlToHttpOptions } from "../url/http-options.ts";
import type { Agent } from "./agent.ts";
import type { HttpSocket } from "./classes.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { type ParsingOptions, validateHeaderName } from "./syntax.ts";

export type SocketCallback = (error: Error | null | undefined, socket?: HttpSocket) => void;

/** Any others are passed on to whatever makes the connection. */
export interface RequestOptions extends ParsingOptions {
  protocol?: string;
  host?: string;
  hostname?: string;
  port?: number | string;
  defaultPort?: number;
  socketPath?: string;
  localAddress?: string;
  family?: number;
  servername?: string;
  method?: string;
  path?: string | null;
  auth?: string;
  headers?: object;
  setHost?: boolean;
  setDefaultHeaders?: boolean;
  uniqueHeaders?: string[];
  timeout?: number;
  highWaterMark?: number;
  signal?: SignalLike;
  agent?: Agent | false | null;
  /** The agent to use when none is given. node:https passes its own. */
  _defaultAgent?: Agent;
  createConnection?(options: RequestOptions, callback: SocketCallback): HttpSocket | undefined;
}

/** What url.parse() gives has `auth` and `path`, and counts as options. */
function isUrl(value: unknown): value is urls.URL {
  const url = value as Record<string, unknown> | null | undefined;
  return !!url?.href && !!url.protocol && url.auth === undefined && url.path === undefined;
}

/** Takes (url, options, callback), where any may be left out. The options that it gives are a copy. */
export function readRequestArguments(args: unknown[]): [RequestOptions, ((response: never) => void) | undefined] {
  const url = typeof args[0] === "string" ? new urls.URL(args[0]) : args[0];
  if (!isUrl(url)) {
    const callback = typeof url === "function" ? url : args[1];
    return [{ ...(url as object) }, callback as () => void];
  }
  const callback = typeof args[1] === "function" ? args[1] : args[2];
  return [{ ...urlToHttpOptions(url), ...(args[1] as object) }, callback as () => void];
}

export function hostOf(options: RequestOptions): string {
  return checkedHost(options.hostname, "hostname") || checkedHost(options.host, "host") || "localhost";
}

function checkedHost(host: unknown, name: string): string | null | undefined {
  if (host === undefined || host === null || typeof host === "string") return host;
  throw invalidArgType(`options.${name}`, "of type string or one of undefined or null", host);
}

export function methodOf({ method }: RequestOptions): string {
  if (method === undefined || method === null || method === "") return "GET";
  validateString(method, "options.method");
  validateHeaderName(method, "Method");
  return method.toUpperCase();
}

/** As the Host header has it. */
export function authorityOf(host: string, port: number | string, defaultPort: number | undefined): string {
  const isBareIPv6 = host.indexOf(":") !== host.lastIndexOf(":") && host[0] !== "[";
  const name = isBareIPv6 ? `[${host}]` : host;
  return Number(port) === defaultPort ? name : `${name}:${port}`;
}

export function setRequestHeaders(request: OutgoingMessage, options: RequestOptions, authority: string): void {
  const { headers, auth, setDefaultHeaders, setHost = setDefaultHeaders !== false } = options;
  if (headers) {
    for (const name of Object.keys(headers)) request.setHeader(name, (headers as Record<string, unknown>)[name]);
  }
  if (setHost && !request.getHeader("host")) request.setHeader("Host", authority);
  if (auth && !request.getHeader("authorization")) {
    request.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
  }
}
