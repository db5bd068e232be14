// A UDP socket's life: binding, connecting, sending and closing.
import * as native from "native:datagrams";
import { EventEmitter } from "../../core/events/emitter.ts";
import { codedError } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { systemError } from "../../core/internal/system-errors.ts";
import {
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} from "../../core/internal/validate.ts";
import { Handle } from "../../core/io/handle.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import { adoptAsBuffer } from "../buffer/buffer.ts";
import { checkedPort, endpointError, refuseOptions } from "../net/arguments.ts";
import { type BlockList, blockedError, checkedBlockList } from "../net/blocked.ts";
import { callableClass } from "../net/callable.ts";
import { lookUpForSocket } from "../net/lookup.ts";
import { alreadyConnected, checkedPeerPort, type Outgoing, readOutgoing, validateLiteral } from "./message.ts";
import { addressOf, ConfigurableSocket, HANDLE, handleOf } from "./settings.ts";

type Resolved = (error: Error | null | undefined, address: string) => void;

interface Options {
  type?: unknown;
  lookup?: (name: string, family: number, resolved: Resolved) => void;
  reuseAddr?: unknown;
  reusePort?: unknown;
  ipv6Only?: unknown;
  recvBufferSize?: number;
  sendBufferSize?: number;
  receiveBlockList?: BlockList;
  sendBlockList?: BlockList;
  signal?: aborts.SignalLike;
}

interface State {
  readonly options: Options;
  readonly family: 4 | 6;
  binding: "no" | "begun" | "done";
  connection: "no" | "begun" | "done";
  /** What waits for the socket to be bound. */
  afterBinding: (() => void)[] | undefined;
  /** The sends that had to wait, in order. */
  readonly waiting: { size: number; finish(status: number): void }[];
}

const STATE = Symbol("state");
const ANY_ADDRESS = { 4: "0.0.0.0", 6: "::" };
const LOOPBACK = { 4: "127.0.0.1", 6: "::1" };

function notConnected(): Error {
  return codedError(Error, "ERR_SOCKET_DGRAM_NOT_CONNECTED", "Not connected");
}

/** Calls back unless the socket has been closed by then. With no name, it means this machine. */
function resolve(socket: Socket, name: string | undefined, resolved: Resolved): void {
  const { options, family } = socket[STATE];
  const host = name || LOOPBACK[family];
  const ifOpen: Resolved = (error, address) => socket[HANDLE] !== null && resolved(error, address);
  if (options.lookup !== undefined) options.lookup(host, family, ifOpen);
  else lookUpForSocket(host, { family }, (error, found) => ifOpen(error, found[0]?.address));
}

/** A socket that is used before it is bound takes any port. */
function whenBound(socket: Socket, action: () => void): void {
  const state = socket[STATE];
  if (state.binding === "no") socket.bind(0);
  if (state.binding === "done") {
    action();
    return;
  }
  state.afterBinding ??= [];
  state.afterBinding.push(action);
}

function finishBinding(socket: Socket, address: string, port: number): Error | undefined {
  const { options, family } = socket[STATE];
  const local = { family, address: `${address}`, port };
  const status = native.bind(handleOf(socket).id, local, !!options.reuseAddr, !!options.reusePort, !!options.ipv6Only);
  if (status < 0) return endpointError(status, "bind", local);
  if (options.recvBufferSize) socket.setRecvBufferSize(options.recvBufferSize);
  if (options.sendBufferSize) socket.setSendBufferSize(options.sendBufferSize);
  return undefined;
}

function isBlocked(list: BlockList | undefined, address: string, family: number): boolean {
  return list?.check(address, `ipv${family}`) === true;
}

function checkUnbound(socket: Socket): void {
  handleOf(socket);
  if (socket[STATE].binding !== "no") throw codedError(Error, "ERR_SOCKET_ALREADY_BOUND", "Socket is already bound");
}

/** `name` is what the script called that address. */
function connectTo(socket: Socket, ip: string, port: number, name: string): Error | undefined {
  const { options, family } = socket[STATE];
  if (isBlocked(options.sendBlockList, ip, family)) return blockedError(ip);
  const status = native.connect(handleOf(socket).id, { family, address: `${ip}`, port });
  return status < 0 ? endpointError(status, "connect", { family, address: name, port }) : undefined;
}

function transmit(socket: Socket, { bytes, port, address: name, callback }: Outgoing, address?: string): void {
  const { options, family, waiting } = socket[STATE];
  if (address !== undefined && isBlocked(options.sendBlockList, address, family)) {
    if (callback !== undefined) nextTick(callback, blockedError(address));
    return;
  }
  function finish(status: number): void {
    if (status < 0) callback?.(endpointError(status, "send", { family, address: name as string, port }));
    else callback?.(null, bytes.length);
  }
  const target = address === undefined ? undefined : { family, address: `${address}`, port };
  const status = native.send(handleOf(socket).id, target, bytes);
  if (status > 0) waiting.push({ size: bytes.length, finish });
  else if (callback !== undefined) nextTick(finish, status);
}

export class Socket extends ConfigurableSocket {
  declare [STATE]: State;
  declare type: string;

  /** (port, address, callback) or (options, callback), each of which may be left out. */
  bind(...args: unknown[]): this {
    checkUnbound(this);
    const state = this[STATE];
    const [first, second] = args.filter((argument) => typeof argument !== "function");
    const place = (typeof first === "object" && first !== null ? first : { port: first, address: second }) as {
      port?: number;
      address?: string;
    };
    refuseOptions(place, ["fd"]);
    state.binding = "begun";
    const onListening = args.findLast((argument) => typeof argument === "function") as (() => void) | undefined;
    if (onListening !== undefined) this.once("listening", onListening);

    resolve(this, place.address || ANY_ADDRESS[state.family], (lookupError, address) => {
      const error = lookupError ?? finishBinding(this, address, (place.port ?? 0) & 0xffff);
      const actions = state.afterBinding ?? [];
      state.afterBinding = undefined;
      state.binding = error ? "no" : "done";
      if (error) {
        if (onListening !== undefined) this.off("listening", onListening);
        this.emit("error", error);
        return;
      }
      this.emit("listening");
      for (const action of actions) if (this[HANDLE] !== null) action();
    });
    return this;
  }

  connect(givenPort: unknown, address?: unknown, last?: unknown): void {
    const port = checkedPeerPort(givenPort);
    const [name = "", callback] = (typeof address === "function" ? ["", address] : [address, last]) as [
      unknown,
      (error?: Error) => void,
    ];
    validateString(name, "address");
    const state = this[STATE];
    if (state.connection !== "no") throw alreadyConnected();
    state.connection = "begun";

    const resolved: Resolved = (lookupError, ip) => {
      const error = lookupError ?? connectTo(this, ip, port, name);
      state.connection = error ? "no" : "done";
      if (error) {
        nextTick(() => (callback ? callback(error) : this.emit("error", error)));
        return;
      }
      if (callback) this.once("connect", callback);
      nextTick(() => this.emit("connect"));
    };
    whenBound(this, () => resolve(this, name, resolved));
  }

  bindSync(options: unknown = {}): native.AddressInfo {
    validateObject(options, "options");
    checkUnbound(this);
    const { port = 0, address = ANY_ADDRESS[this[STATE].family] } = options as { port?: number; address?: unknown };
    validateLiteral(address, "options.address", "bindSync");
    const error = finishBinding(this, address, checkedPort(port, "options.port"));
    if (error) throw error;
    this[STATE].binding = "done";
    nextTick(() => this[HANDLE] !== null && this.emit("listening"));
    return addressOf(this, false);
  }

  connectSync(givenPort: unknown, address: unknown = LOOPBACK[this[STATE].family]): void {
    const port = checkedPeerPort(givenPort);
    if (this[STATE].connection !== "no") throw alreadyConnected();
    validateLiteral(address, "address", "connectSync");
    if (this[STATE].binding !== "done") this.bindSync();
    const error = connectTo(this, address, port, address);
    if (error) throw error;
    this[STATE].connection = "done";
    nextTick(() => this[HANDLE] !== null && this.emit("connect"));
  }

  disconnect(): void {
    if (this[STATE].connection !== "done") throw notConnected();
    const status = native.connect(handleOf(this).id);
    if (status < 0) throw systemError(status, "connect");
    this[STATE].connection = "no";
  }

  remoteAddress(): native.AddressInfo {
    handleOf(this);
    if (this[STATE].connection !== "done") throw notConnected();
    return addressOf(this, true);
  }

  send(message: unknown, ...args: unknown[]): void {
    const isConnected = this[STATE].connection === "done";
    const outgoing = readOutgoing(message, args, isConnected);
    handleOf(this);
    const { address: name, callback } = outgoing;
    const resolved: Resolved = (error, address) => {
      if (error) nextTick(() => (callback ? callback(error) : this.emit("error", error)));
      else transmit(this, outgoing, address);
    };
    whenBound(this, () => (isConnected ? transmit(this, outgoing) : resolve(this, name, resolved)));
  }

  /** The older form of send(), which needs all of its arguments. */
  sendto(message: unknown, offset: unknown, length: unknown, port: unknown, address: unknown, sent?: unknown): void {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(address, "address");
    this.send(message, offset, length, port, address, sent);
  }

  getSendQueueCount(): number {
    return this[STATE].waiting.length;
  }

  getSendQueueSize(): number {
    return this[STATE].waiting.reduce((sum, { size }) => sum + size, 0);
  }

  close(callback?: () => void): this {
    if (typeof callback === "function") this.on("close", callback);
    const { afterBinding } = this[STATE];
    if (afterBinding !== undefined) {
      afterBinding.push(() => this.close());
      return this;
    }
    handleOf(this).close();
    this[HANDLE] = null;
    nextTick(() => this.emit("close"));
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this[HANDLE] !== null) await new Promise<void>((closed) => this.close(closed));
  }
}

function openHandle(socket: Socket): Handle<native.Notices> {
  const { options, family, waiting } = socket[STATE];
  const handle = new Handle<native.Notices>(native.open());
  handle.on.message = (bytes, address, port) => {
    if (isBlocked(options.receiveBlockList, address, family)) return;
    socket.emit("message", adoptAsBuffer(bytes), { address, family: `IPv${family}`, port, size: bytes.length });
  };
  handle.on.failed = (status) => socket.emit("error", systemError(status, "recvmsg"));
  handle.on.sent = (status) => waiting.shift()?.finish(status);
  return handle;
}

function checkOptions(options: Options): void {
  for (const name of ["recvBufferSize", "sendBufferSize"] as const) {
    if (options[name]) validateInteger(options[name], `options.${name}`, 0, 2 ** 32 - 1);
  }
  checkedBlockList(options.receiveBlockList, "options.receiveBlockList");
  checkedBlockList(options.sendBlockList, "options.sendBlockList");
  if (options.lookup !== undefined) validateFunction(options.lookup, "lookup");
  if (options.type !== "udp4" && options.type !== "udp6") {
    throw codedError(TypeError, "ERR_SOCKET_BAD_TYPE", "Bad socket type specified. Valid types are: udp4, udp6");
  }
  validateAbortSignal(options.signal, "options.signal");
}

function closeOnAbort(socket: Socket, signal: aborts.SignalLike): void {
  const close = (): unknown => socket[HANDLE] !== null && socket.close();
  if (signal.aborted) {
    close();
    return;
  }
  const subscription = aborts.onAbort(signal, close);
  socket.once("close", () => subscription.remove());
}

export const SocketConstructor = callableClass(Socket, (socket, given: unknown, listener?: unknown) => {
  const options: Options = typeof given === "object" && given !== null ? { ...given } : { type: given };
  checkOptions(options);
  Reflect.apply(EventEmitter, socket, []);
  const family = options.type === "udp4" ? 4 : 6;
  const state: State = { options, family, binding: "no", connection: "no", afterBinding: undefined, waiting: [] };
  defineHidden(socket, STATE, state);
  defineHidden(socket, HANDLE, openHandle(socket));
  socket.type = `udp${family}`;
  if (typeof listener === "function") socket.on("message", listener as () => void);
  if (options.signal !== undefined) closeOnAbort(socket, options.signal);
});
