// From socket.connect() to the `connect` event: finds the addresses, and tries each in turn.
import type { Endpoint } from "native:sockets";
import * as native from "native:sockets";
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateNumber,
  validateString,
} from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import { MAX_DELAY } from "../../core/timers/delay.ts";
import { checkedPort, type Place, validateHost, endpointError } from "./arguments.ts";
import defer * as blocked from "./blocked.ts";
import { StreamHandle } from "./stream-handle.ts";
import { isIP } from "./ip.ts";
import type { Transport } from "./transport.ts";
import {
  AI_ADDRCONFIG,
  type CustomLookup,
  type Found,
  type HostAddress,
  type LookupOptions,
  lookUpForSocket,
} from "./lookup.ts";
import type { Socket } from "./socket.ts";

export interface ConnectOptions extends Place, LookupOptions {
  localAddress?: string;
  localPort?: number;
  lookup?: CustomLookup;
  autoSelectFamily?: boolean;
  autoSelectFamilyAttemptTimeout?: number;
}

const ETIMEDOUT = -110;
const FAMILIES: Record<string, number | undefined> = { IPv4: 4, IPv6: 6 };

export const defaults = { autoSelectFamily: true, attemptTimeout: 500 };

export function checkedAttemptTimeout(delayMs: unknown, name: string): number {
  validateInteger(delayMs, name, 1, MAX_DELAY);
  return Math.max(delayMs, 10);
}

function invalidAddress(address: unknown): Error {
  return codedError(TypeError, "ERR_INVALID_IP_ADDRESS", `Invalid IP address: ${address}`);
}

/** The valid addresses, without repeats, and with the two families taking turns. */
function orderOfAttempts(found: HostAddress[], port: number): Endpoint[] {
  const valid = found.filter(({ address, family }) => isIP(address) !== 0 && (family === 4 || family === 6));
  const unique = [
    ...new Map(valid.map(({ address, family }) => [address, { address, family, port } as Endpoint])).values(),
  ];
  const preferred = unique.filter(({ family }) => family === unique[0].family);
  const others = unique.filter(({ family }) => family !== unique[0].family);
  return unique.flatMap((_, index) => [preferred[index], others[index]]).filter(Boolean);
}

/** One call of connect(). */
class Dialler {
  readonly #socket: Socket;
  readonly #transport: Transport;
  readonly #options: ConnectOptions;
  #handle!: StreamHandle;

  constructor(socket: Socket, transport: Transport, options: ConnectOptions) {
    this.#socket = socket;
    this.#transport = transport;
    this.#options = options;
    if (transport.handle !== null) {
      this.#handle = transport.handle;
    } else {
      transport.isUnix = !!options.path;
      this.#openHandle();
      socket._undestroy();
    }
    transport.noteTraffic();
    socket.connecting = true;
  }

  #openHandle(): void {
    this.#handle = new StreamHandle(native.openSocket(this.#transport.isUnix));
    this.#transport.attach(this.#handle);
  }

  /** Any listener may destroy the socket, and even connect it anew. */
  get #isCurrent(): boolean {
    return this.#socket.connecting && this.#transport.handle === this.#handle;
  }

  dial(target: Endpoint): void {
    this.#attempt(target, (error) => this.#socket.destroy(error));
  }

  resolveAndDial(host: string, port: number, attemptTimeout: number | undefined): void {
    const { lookup, hints } = this.#options;
    const family = FAMILIES[this.#options.family as string] ?? this.#options.family;
    const isEitherFamily = family !== 4 && family !== 6;
    const all = isEitherFamily && attemptTimeout !== undefined;
    const query = { family, hints: hints || (isEitherFamily ? AI_ADDRCONFIG : 0), ...(all && { all }) };

    const found: Found = (error, addresses) => {
      if (error) this.#failLookup(error, host);
      else this.#dialFound(host, port, all ? addresses : addresses.slice(0, 1), attemptTimeout ?? 0);
    };
    lookUpForSocket(host, query, found, lookup);
  }

  #failLookup(error: Error, host: string): void {
    if (!this.#isCurrent) return;
    this.#socket.emit("lookup", error, undefined, undefined, host);
    this.#failSoon(error);
  }

  /** A custom lookup may answer before the script has had time to listen for errors. */
  #failSoon(error: Error): void {
    nextTick(() => this.#isCurrent && this.#socket.destroy(error));
  }

  #dialFound(host: string, port: number, found: HostAddress[], attemptTimeout: number): void {
    for (const { address, family } of found) {
      if (this.#isCurrent) this.#socket.emit("lookup", null, address, family, host);
    }
    if (!this.#isCurrent) return;
    this.#transport.noteTraffic();
    const targets = orderOfAttempts(found, port);
    if (targets.length === 1) {
      this.dial(targets[0]);
    } else if (targets.length > 1) {
      this.#socket.autoSelectFamilyAttemptedAddresses = [];
      this.#dialEach(targets, attemptTimeout, []);
    } else if (isIP(found[0]?.address) === 0) {
      this.#failSoon(invalidAddress(found[0]?.address));
    } else {
      const message = `Invalid address family: ${found[0].family} ${host}:${port}`;
      this.#failSoon(Object.assign(codedError(RangeError, "ERR_INVALID_ADDRESS_FAMILY", message), { host, port }));
    }
  }

  /** Each address but the last has `attemptTimeout` milliseconds to answer. */
  #dialEach(targets: Endpoint[], attemptTimeout: number, errors: Error[]): void {
    const [target, ...rest] = targets;
    const goOn = (error: Error): void => {
      stopTimer();
      if (!this.#isCurrent) return;
      errors.push(error);
      if (rest.length === 0) {
        this.#socket.destroy(Object.assign(new AggregateError(errors), { code: Reflect.get(errors[0], "code") }));
      } else {
        this.#openHandle();
        this.#dialEach(rest, attemptTimeout, errors);
      }
    };
    const giveUp = (): void => {
      if (this.#isCurrent) this.#socket.emit("connectionAttemptTimeout", target.address, target.port, target.family);
      goOn(endpointError(ETIMEDOUT, "connect", target));
    };
    const timer = rest.length === 0 ? undefined : setBackgroundTimeout(giveUp, attemptTimeout);
    const stopTimer = (): void => timer && clearBackgroundTimeout(timer);

    this.#socket.autoSelectFamilyAttemptedAddresses?.push(`${target.address}:${target.port}`);
    this.#attempt(target, goOn, stopTimer);
  }

  #bindFor({ family }: Endpoint): Error | undefined {
    const { localAddress, localPort } = this.#options;
    if (family === 0 || (!localAddress && !localPort)) return undefined;
    const local = {
      family,
      address: localAddress || (family === 4 ? "0.0.0.0" : "::"),
      port: localPort ? localPort | 0 : undefined,
    };
    const status = native.bind(this.#handle.id, local);
    return status < 0 ? endpointError(status, "bind", local) : undefined;
  }

  #attempt(target: Endpoint, fail: (error: Error) => void, beforeSuccess?: () => void): void {
    if (!this.#isCurrent) return;
    const bindError = this.#bindFor(target);
    if (bindError !== undefined) {
      fail(bindError);
      return;
    }
    if (target.family !== 0 && this.#transport.blockList?.check(target.address, `ipv${target.family}`)) {
      fail(blocked.blockedError(target.address));
      return;
    }
    const details = [target.address, target.port, target.family || undefined];
    this.#socket.emit("connectionAttempt", ...details);
    if (!this.#isCurrent) return;

    const status = native.connect(this.#handle.id, target);
    if (status < 0) {
      fail(endpointError(status, "connect", target, `${this.#socket.localAddress}:${this.#socket.localPort}`));
      return;
    }
    this.#handle.on.connected = (result) => {
      if (result === 0) {
        beforeSuccess?.();
        this.#establish();
        return;
      }
      const error = endpointError(result, "connect", target);
      this.#socket.emit("connectionAttemptFailed", ...details, error);
      if (this.#isCurrent) fail(error);
    };
  }

  #establish(): void {
    const socket = this.#socket;
    socket.connecting = false;
    this.#transport.noteTraffic();
    this.#transport.applySettings();
    socket.emit("connect");
    socket.emit("ready");
    if (!socket.isPaused()) socket.read(0);
  }
}

function checkedTarget({ host: givenHost, port, localAddress, localPort, lookup }: ConnectOptions): [string, number] {
  const host = givenHost || "localhost";
  validateHost(host, "options.host");
  if (localAddress && isIP(localAddress) === 0) throw invalidAddress(localAddress);
  if (localPort) validateNumber(localPort, "options.localPort");
  if (lookup !== undefined && lookup !== null) validateFunction(lookup, "options.lookup");
  if (port === undefined) return [host, 0];
  if (typeof port !== "number" && typeof port !== "string") {
    throw invalidArgType("options.port", "one of type number or string", port);
  }
  return [host, checkedPort(port, "Port")];
}

/** Undefined if only the first address is to be tried. */
function attemptTimeoutOf(options: ConnectOptions): number | undefined {
  const triesAll = options.autoSelectFamily ?? defaults.autoSelectFamily;
  validateBoolean(triesAll, "options.autoSelectFamily");
  const given = options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout;
  const delayMs = checkedAttemptTimeout(given, "options.autoSelectFamilyAttemptTimeout");
  return triesAll && !options.localAddress ? delayMs : undefined;
}

/** Throws, if it does, before anything is opened. */
export function connect(socket: Socket, transport: Transport, options: ConnectOptions): void {
  const { path } = options;
  // Not only opening needs leave: process.stdin is a socket that is open already.
  native.requireNetwork();
  if (options.port === undefined && (path === undefined || path === null)) {
    throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "options" or "port" or "path" argument must be specified');
  }
  if (path) {
    validateString(path, "options.path");
    new Dialler(socket, transport, options).dial({ family: 0, address: path });
    return;
  }
  const [host, port] = checkedTarget(options);
  const attemptTimeout = attemptTimeoutOf(options);
  const dialler = new Dialler(socket, transport, options);
  const family = isIP(host);
  if (family === 0) socket._host = host;
  if (family === 0) dialler.resolveAndDial(host, port, attemptTimeout);
  else nextTick(() => dialler.dial({ family, address: host, port }));
}
