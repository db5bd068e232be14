// MessageChannel and MessagePort, within one runtime.
import { codedError, invalidArgType, quietlyCodedError } from "../../core/internal/errors.ts";
import { dispatch } from "../dispatch.ts";
import { type Event, type EventState, eventStateOf, trustedEvent } from "../event.ts";
import { ownListeners } from "../event-target.ts";
import { messageEventOf } from "../message-event.ts";
import { cloneError, cloneWithTransfer } from "../structured-clone.ts";
import { customInspect, defineInterface, type InspectOptions, isObject, showFields, showName } from "../webidl.ts";
import { EmitterTarget } from "./emitter-target.ts";
import { defineEventHandler } from "./handlers.ts";
import { Connection, Inbox, type Message } from "./inbox.ts";

const PERMIT = Symbol("permit");

/** Of every port, and every BroadcastChannel. */
export const connections = new WeakMap<object, Connection>();

function connectionOf(port: object): Connection {
  const connection = connections.get(port);
  if (connection === undefined) throw new TypeError("Illegal invocation");
  return connection;
}

function fire(target: object, event: Event): void {
  dispatch(ownListeners(target), event, eventStateOf(event) as EventState);
}

export function fireMessage(target: object, { data, ports }: Message): void {
  fire(target, messageEventOf(data, ports));
}

function transferListOf(transfer: unknown): Iterable<unknown> {
  if (transfer === undefined || transfer === null) return [];
  const isIterable = (value: unknown): value is Iterable<unknown> => isObject(value) && Symbol.iterator in value;
  if (isIterable(transfer)) return transfer;
  if (!isObject(transfer)) {
    throw quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", "Optional transferList argument must be an iterable");
  }
  const { transfer: list = [] } = transfer as { transfer?: unknown };
  if (isIterable(list)) return list;
  throw quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", "Optional options.transfer argument must be an iterable");
}

export class MessagePort extends EmitterTarget {
  constructor(permit?: symbol) {
    if (permit !== PERMIT)
      throw quietlyCodedError(TypeError, "ERR_CONSTRUCT_CALL_INVALID", "Constructor cannot be called");
    super();
  }

  postMessage(...args: [value?: unknown, transfer?: unknown]): true | undefined {
    const { inbox, isOpen } = connectionOf(this);
    if (args.length === 0)
      throw codedError(TypeError, "ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage");
    const transfer = [...transferListOf(args[1])];
    if (transfer.includes(this)) throw cloneError("Transfer list contains source port");
    const message = cloneWithTransfer(args[0], transfer);
    if (!isOpen) return undefined;
    for (const peer of inbox.peers) peer.put(message);
    return true;
  }

  start(): void {
    connectionOf(this).setReceiving(true);
  }

  close(onClose?: (event: unknown) => void): void {
    const connection = connectionOf(this);
    if (typeof onClose === "function") this.once("close", onClose);
    if (!connection.isOpen) return;
    connection.close();
    for (const peer of connection.inbox.peers) {
      peer.peers.clear();
      peer.put(undefined);
    }
  }

  ref(): void {
    connectionOf(this).setReferenced(true);
  }

  unref(): void {
    connectionOf(this).setReferenced(false);
  }

  hasRef(): boolean {
    return connectionOf(this).isReferenced;
  }

  override [customInspect](depth: number, options?: InspectOptions): string | this {
    const { isOpen, isReferenced } = connectionOf(this);
    if (depth < 0) return showName(this, options);
    const fields = isOpen ? { active: true, refed: isReferenced } : { active: false };
    return showFields(this, fields, options).replace("MessagePort", "MessagePort [EventTarget]");
  }
}
defineInterface(MessagePort, "MessagePort");
defineEventHandler(MessagePort.prototype, "message");
defineEventHandler(MessagePort.prototype, "messageerror");

/** As in Node, a port receives, and holds the loop, for as long as it has a listener for messages. */
function connect(port: MessagePort, inbox: Inbox): MessagePort {
  const connection = new Connection(inbox, {
    receive: (message) => fireMessage(port, message),
    closed: () => fire(port, trustedEvent("close")),
  });
  connections.set(port, connection);
  ownListeners(port).watcher = {
    listenedTo(type, isListened) {
      if (type === "close" && connection.isOpen) connection.attach();
      if (type !== "message") return;
      connection.setReferenced(isListened);
      connection.setReceiving(isListened);
    },
  };
  return port;
}

export class MessageChannel {
  readonly port1: MessagePort;
  readonly port2: MessagePort;

  constructor() {
    const first = new Inbox();
    const second = new Inbox();
    first.peers.add(second);
    second.peers.add(first);
    this.port1 = connect(new MessagePort(PERMIT), first);
    this.port2 = connect(new MessagePort(PERMIT), second);
  }
}
defineInterface(MessageChannel, "MessageChannel");

export function isPort(value: object): value is MessagePort {
  return connections.has(value) && value instanceof MessagePort;
}

/** The port that will take another's place. Nothing changes until `commit` is called, since the clone may yet fail. */
export function prepareTransfer(port: MessagePort): { successor: MessagePort; commit(): void } {
  const connection = connectionOf(port);
  if (!connection.isOpen) throw cloneError("MessagePort in transfer list is already detached");
  const successor = new MessagePort(PERMIT);
  function commit(): void {
    connection.close();
    connect(successor, connection.inbox);
  }
  return { successor, commit };
}

export function receiveMessageOnPort(port: unknown): { message: unknown } | undefined {
  const connection = isObject(port) ? connections.get(port) : undefined;
  if (connection === undefined) throw invalidArgType("port", "a MessagePort instance", port);
  const taken = connection.isOpen ? connection.inbox.take() : undefined;
  return taken && { message: taken.data };
}
