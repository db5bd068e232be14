declare module "node:http" {
  import { EventEmitter } from "node:events";
  import {
    type ConnectOptions,
    Server as NetServer,
    type ServerOptions as NetServerOptions,
    type Socket,
  } from "node:net";
  import { type Duplex, Readable, Writable } from "node:stream";

  type OutgoingHttpHeader = string | number | readonly string[];
  type OutgoingHttpHeaders = Record<string, OutgoingHttpHeader | undefined>;
  /** By lower-case name. Repeats are joined with commas, except those of `set-cookie`. */
  type IncomingHttpHeaders = Record<string, string | undefined> & { "set-cookie"?: string[] };
  type RequestListener = (request: IncomingMessage, response: ServerResponse) => void;

  interface ParsingOptions {
    maxHeaderSize?: number;
    insecureHTTPParser?: boolean;
    joinDuplicateHeaders?: boolean;
    uniqueHeaders?: string[];
  }

  class IncomingMessage extends Readable {
    constructor(socket: Socket);
    /** Of a request. */
    method?: string;
    url?: string;
    /** Of a response. */
    statusCode?: number;
    statusMessage?: string;
    httpVersion: string;
    httpVersionMajor: number;
    httpVersionMinor: number;
    headers: IncomingHttpHeaders;
    headersDistinct: Record<string, string[] | undefined>;
    rawHeaders: string[];
    trailers: Record<string, string | undefined>;
    trailersDistinct: Record<string, string[] | undefined>;
    rawTrailers: string[];
    readonly signal: AbortSignal;
    complete: boolean;
    socket: Socket;
    setTimeout(delay: number, onTimeout?: () => void): this;
  }

  class OutgoingMessage extends Writable {
    readonly headersSent: boolean;
    readonly socket: Socket | null;
    setHeader(name: string, value: OutgoingHttpHeader): this;
    setHeaders(headers: Iterable<[string, OutgoingHttpHeader]>): this;
    appendHeader(name: string, value: string | readonly string[]): this;
    getHeader(name: string): string | number | string[] | undefined;
    getHeaders(): OutgoingHttpHeaders;
    getHeaderNames(): string[];
    getRawHeaderNames(): string[];
    hasHeader(name: string): boolean;
    removeHeader(name: string): void;
    addTrailers(trailers: OutgoingHttpHeaders | [string, string][]): void;
    flushHeaders(): void;
    setTimeout(delay: number, onTimeout?: () => void): this;
  }

  class ServerResponse extends OutgoingMessage {
    constructor(request: IncomingMessage);
    readonly req: IncomingMessage;
    statusCode: number;
    statusMessage: string;
    sendDate: boolean;
    strictContentLength: boolean;
    writeHead(status: number, headers?: OutgoingHttpHeaders | OutgoingHttpHeader[]): this;
    writeHead(status: number, message: string, headers?: OutgoingHttpHeaders | OutgoingHttpHeader[]): this;
    writeContinue(done?: () => void): void;
    writeProcessing(done?: () => void): void;
    writeEarlyHints(hints: Record<string, string | string[]>, done?: () => void): void;
  }

  /** In milliseconds. Zero turns a time-out off. */
  interface ServerTimeouts {
    headersTimeout: number;
    requestTimeout: number;
    keepAliveTimeout: number;
    keepAliveTimeoutBuffer: number;
  }

  interface ServerOptions extends NetServerOptions, ParsingOptions, Partial<ServerTimeouts> {
    connectionsCheckingInterval?: number;
    requireHostHeader?: boolean;
    rejectNonStandardBodyWrites?: boolean;
    optimizeEmptyRequests?: boolean;
    shouldUpgradeCallback?(request: IncomingMessage): boolean;
    IncomingMessage?: typeof IncomingMessage;
    ServerResponse?: typeof ServerResponse;
  }

  /** What the servers of node:http and node:https share. */
  interface HttpServing extends ServerTimeouts {
    timeout: number;
    maxHeadersCount: number | null;
    maxRequestsPerSocket: number | null;
    setTimeout(delay: number, onTimeout?: (socket: Socket) => void): this;
    closeAllConnections(): void;
    closeIdleConnections(): void;
  }

  interface Server extends HttpServing {}
  class Server extends NetServer {
    constructor(onRequest?: RequestListener);
    constructor(options: ServerOptions, onRequest?: RequestListener);
  }

  interface AgentOptions extends ConnectOptions {
    keepAliveMsecs?: number;
    agentKeepAliveTimeoutBuffer?: number;
    maxSockets?: number;
    maxTotalSockets?: number;
    maxFreeSockets?: number;
    scheduling?: "fifo" | "lifo";
  }

  class Agent extends EventEmitter {
    constructor(options?: AgentOptions);
    maxSockets: number;
    maxTotalSockets: number;
    maxFreeSockets: number;
    /** By what getName() gives. */
    readonly sockets: Readonly<Record<string, Socket[] | undefined>>;
    readonly freeSockets: Readonly<Record<string, Socket[] | undefined>>;
    readonly requests: Readonly<Record<string, ClientRequest[] | undefined>>;
    createConnection(options: RequestOptions, done?: (error: Error | null, socket: Duplex) => void): Duplex | undefined;
    getName(options?: RequestOptions): string;
    keepSocketAlive(socket: Duplex): boolean;
    reuseSocket(socket: Duplex, request: ClientRequest): void;
    destroy(): void;
  }

  interface RequestOptions extends ParsingOptions, Omit<ConnectOptions, "port"> {
    protocol?: string;
    hostname?: string;
    port?: number | string;
    socketPath?: string;
    method?: string;
    /** With its query. */
    path?: string;
    headers?: OutgoingHttpHeaders | readonly string[];
    /** `user:password` */
    auth?: string;
    setHost?: boolean;
    setDefaultHeaders?: boolean;
    /** False makes a connection for this request alone. */
    agent?: Agent | false;
    createConnection?: Agent["createConnection"];
  }

  class ClientRequest extends OutgoingMessage {
    constructor(target: string | URL | RequestOptions, onResponse?: (response: IncomingMessage) => void);
    readonly method: string;
    readonly protocol: string;
    readonly host: string;
    path: string;
    readonly reusedSocket: boolean;
    maxHeadersCount: number | null;
    setNoDelay(enable?: boolean): void;
    setSocketKeepAlive(enable?: boolean, initialDelay?: number): void;
  }

  interface Requester<Options> {
    (target: string | URL | Options, onResponse?: (response: IncomingMessage) => void): ClientRequest;
    (url: string | URL, options: Options, onResponse?: (response: IncomingMessage) => void): ClientRequest;
  }

  function createServer(onRequest?: RequestListener): Server;
  function createServer(options: ServerOptions, onRequest?: RequestListener): Server;
  const request: Requester<RequestOptions>;
  /** A request that is ended at once. */
  const get: Requester<RequestOptions>;
  function validateHeaderName(name: string, label?: string): void;
  function validateHeaderValue(name: string, value: unknown): void;
  let globalAgent: Agent;
  const maxHeaderSize: number;
  const METHODS: string[];
  const STATUS_CODES: Record<number | string, string | undefined>;
}

declare module "node:https" {
  import * as http from "node:http";
  import * as tls from "node:tls";

  interface ServerOptions extends http.ServerOptions, tls.TlsOptions {}
  interface RequestOptions extends http.RequestOptions, tls.ClientOptions {}
  interface AgentOptions extends http.AgentOptions, tls.ClientOptions {
    maxCachedSessions?: number;
  }

  interface Server extends http.HttpServing {}
  class Server extends tls.Server {
    constructor(options?: ServerOptions, onRequest?: http.RequestListener);
  }

  class Agent extends http.Agent {
    constructor(options?: AgentOptions);
  }

  function createServer(options?: ServerOptions, onRequest?: http.RequestListener): Server;
  const request: http.Requester<RequestOptions>;
  const get: http.Requester<RequestOptions>;
  let globalAgent: Agent;
}
