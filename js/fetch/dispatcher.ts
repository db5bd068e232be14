// What sends a request. This is undici's Dispatcher interface, so a script can give fetch an agent, a proxy or a mock
// from its own copy of that package, as it can in Node.
import type { RequestNote } from "../core/diagnostics/requests.ts";
import type { Socket } from "../node/net/socket.ts";
import defer * as pool from "./client/pool.ts";
import type { Url } from "./undici/state.ts";

export interface DispatchOptions {
  origin: string;
  path: string;
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | AsyncIterable<Uint8Array> | null;
  upgrade: string | undefined;
}

export interface Controller {
  /** Names and values take turns. */
  readonly rawHeaders?: unknown;
  abort(reason: unknown): void;
  pause(): void;
  resume(): void;
}

export type ParsedHeaders = Record<string, string | string[]> | undefined;

export interface Handler {
  onRequestStart(controller: Controller): void;
  onRequestUpgrade(controller: Controller, status: number, headers: ParsedHeaders, socket: Socket): void;
  onResponseStart(controller: Controller, status: number, headers: ParsedHeaders, statusText: string): void;
  onResponseData(controller: Controller, chunk: Uint8Array): void;
  onResponseEnd(controller: Controller): void;
  onResponseError(controller: Controller, error: unknown): void;
}

/** What only tickloop's own dispatcher looks for in a handler. */
export interface OwnHandler extends Handler {
  readonly url: Url;
  readonly note: RequestNote | undefined;
}

export interface Dispatcher {
  readonly isMockActive?: boolean;
  readonly webSocketOptions?: { maxFragments: number; maxPayloadSize: number };
  dispatch(options: DispatchOptions, handler: OwnHandler): unknown;
}

const GLOBAL_DISPATCHER = Symbol.for("undici.globalDispatcher.2");

/** Not put on the global object, where the package would take it for one of its agents. */
const ownDispatcher: Dispatcher = {
  webSocketOptions: { maxFragments: 128 * 1024, maxPayloadSize: 128 * 1024 * 1024 },
  dispatch: (options, handler) => pool.dispatch(options, handler),
};

export function getGlobalDispatcher(): Dispatcher {
  return Reflect.get(globalThis, GLOBAL_DISPATCHER) ?? ownDispatcher;
}
