// The options of an HTTP server. Most become its properties, which scripts may change at any time.
import type { EventEmitter } from "../../core/events/emitter.ts";
import { outOfRange } from "../../core/internal/errors.ts";
import { validateBoolean, validateFunction, validateInteger } from "../../core/internal/validate.ts";
import { uniqueHeadersFrom } from "./headers.ts";
import { type IncomingMessage, IncomingMessageConstructor } from "./incoming.ts";
import { ServerResponseConstructor } from "./response.ts";
import { copyParsingOptions, type ParsingOptions } from "./syntax.ts";

interface Settings extends ParsingOptions {
  requestTimeout: number;
  headersTimeout: number;
  keepAliveTimeout: number;
  keepAliveTimeoutBuffer: number;
  connectionsCheckingInterval: number;
  requireHostHeader: boolean;
  rejectNonStandardBodyWrites: boolean;
  shouldUpgradeCallback(this: HttpServer, request: IncomingMessage): unknown;
}

/** The options that do not become properties. */
interface Fixed {
  IncomingMessage: typeof IncomingMessageConstructor;
  ServerResponse: typeof ServerResponseConstructor;
  optimizeEmptyRequests: boolean;
  uniqueHeaders: Set<string> | null;
}

export type ServerOptions = Partial<Settings & Fixed>;

export const FIXED = Symbol("fixed settings");

/** A server of node:http or of node:https. */
export interface HttpServer extends EventEmitter, Settings {
  [FIXED]?: Fixed;
  timeout: number;
  maxHeadersCount: number | null;
  maxRequestsPerSocket: number;
  httpAllowHalfOpen: boolean;
}

export const DEFAULT_FIXED: Fixed = {
  IncomingMessage: IncomingMessageConstructor,
  ServerResponse: ServerResponseConstructor,
  optimizeEmptyRequests: false,
  uniqueHeaders: null,
};

function hasUpgradeListener(this: HttpServer): boolean {
  return this.listenerCount("upgrade") > 0;
}

export function applySettings(server: HttpServer, options: ServerOptions): void {
  function duration(name: keyof Settings, usual: number): number {
    const { [name]: value = usual } = options;
    validateInteger(value, name, 0);
    return value;
  }
  function flag(name: keyof ServerOptions, usual: boolean): boolean {
    const { [name]: value = usual } = options;
    validateBoolean(value, `options.${name}`);
    return value;
  }

  copyParsingOptions(server, options);
  server.requestTimeout = duration("requestTimeout", 300_000);
  server.headersTimeout = duration("headersTimeout", Math.min(60_000, server.requestTimeout));
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange("headersTimeout", "<= requestTimeout", server.headersTimeout);
  }
  server.keepAliveTimeout = duration("keepAliveTimeout", 5000);
  server.keepAliveTimeoutBuffer = duration("keepAliveTimeoutBuffer", 1000);
  server.connectionsCheckingInterval = duration("connectionsCheckingInterval", 30_000);
  server.requireHostHeader = flag("requireHostHeader", true);
  server.rejectNonStandardBodyWrites = flag("rejectNonStandardBodyWrites", false);
  const { shouldUpgradeCallback = hasUpgradeListener } = options;
  validateFunction(shouldUpgradeCallback, "options.shouldUpgradeCallback");
  server.shouldUpgradeCallback = shouldUpgradeCallback;
  server.httpAllowHalfOpen = false;
  server.timeout = 0;
  server.maxHeadersCount = null;
  server.maxRequestsPerSocket = 0;
  server[FIXED] = {
    IncomingMessage: options.IncomingMessage || IncomingMessageConstructor,
    ServerResponse: options.ServerResponse || ServerResponseConstructor,
    optimizeEmptyRequests: flag("optimizeEmptyRequests", false),
    uniqueHeaders: uniqueHeadersFrom(options.uniqueHeaders),
  };
}

/** A property that a script has set to something that is no duration counts as `otherwise`. */
export function asDuration(value: number, otherwise = 0): number {
  return Number.isFinite(value) && value >= 0 ? value : otherwise;
}
