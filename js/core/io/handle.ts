// The script's side of a socket, a server, a lookup or standard input. The native half is src/bindings/handles.cpp.
//
// C++ knows each only by its id, and roots nothing: the table here is what keeps an open handle's owner alive.
import { noteHandleEvent, noteHandleOpened, noteHandleUnrefed } from "../diagnostics/handles.ts";
import { construct, SafeMap } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { dispatch } from "../loop/dispatch.ts";
import { nextTick } from "../loop/ticks.ts";

const buffers = builtin("node/buffer/buffer");

/** The family of a Unix socket's path is 0. */
export interface Endpoint {
  family: 0 | 4 | 6;
  address: string;
  port?: number;
}

export interface AddressInfo {
  address: string;
  family: string;
  port: number;
}

export interface ListenSettings {
  backlog: number;
  ipv6Only: boolean;
  reusePort: boolean;
  readableAll: boolean;
  writableAll: boolean;
}

type FieldName = "ID" | "EVENT" | "VALUE";
type EventName = "DATA" | "END" | "CONNECTION" | "CONNECTED" | "WRITTEN" | "SHUT_DOWN" | "RESOLVED" | "CLOSED";

/** A negative number, from any of these or with any event, is libuv's error. src/io says what each one does. */
interface HandlesBinding {
  // src/bindings/exchange.hpp says how these pass notices and small writes.
  layout: Record<FieldName | EventName, number>;
  fields: Float64Array;
  memory: Int32Array<ArrayBuffer>;
  setReceiver(receiver: () => void): void;
  writeFromMemory(): number;

  requireNetwork(): void;
  openSocket(isUnix: boolean): number;
  openServer(isUnix: boolean): number;
  openLookup(name: string, family: number, flags: number): number;
  openStandardInput(): number;
  close(id: number): boolean;
  setReferenced(id: number, referenced: boolean): number;
  setReading(id: number, reading: boolean): number;

  listen(id: number, endpoint: Endpoint, settings: ListenSettings): AddressInfo | number;
  bind(id: number, endpoint: Endpoint): number;
  connect(id: number, endpoint: Endpoint): number;
  writeLarge(id: number, bytes: Uint8Array): number;
  waitingBytes(id: number): number;
  shutDown(id: number): number;
  localAddress(id: number): AddressInfo | number;
  peerAddress(id: number): AddressInfo | number;
  setNoDelay(id: number, enable: boolean): number;
  setKeepAlive(id: number, enable: boolean, idleSeconds: number, intervalSeconds: number, probes: number): number;
  resetOnClose(id: number): number;
  isTerminal(id: number): boolean | number;
  setRawMode(id: number, isRaw: boolean): number;
}

export const native = nativeBinding<HandlesBinding>("handles");
const { ID, EVENT, VALUE, DATA, END, CONNECTION, CONNECTED, WRITTEN, SHUT_DOWN, RESOLVED, CLOSED } = native.layout;
const { fields, writeFromMemory } = native;
const { buffer: memory } = native.memory;
const sharedBytes = new Uint8Array(memory);
const open = new SafeMap<number, Handle>();

/** Once it is being closed, a handle gets no event but `onClosed`. */
export class Handle {
  readonly id: number;
  onData?: (bytes: Uint8Array) => void;
  onEnd?: (status: number) => void;
  onConnection?: (id: number) => void;
  onConnected?: (status: number) => void;
  onWritten?: (status: number) => void;
  onShutDown?: () => void;
  onResolved?: (addresses: string | number) => void;
  onClosed?: () => void;

  constructor(id: number) {
    this.id = id;
    open.set(id, this);
    noteHandleOpened(id);
  }

  ref(): void {
    native.setReferenced(this.id, true);
  }

  unref(): void {
    if (!settings.unrefReleasesLoop) return;
    noteHandleUnrefed(this.id);
    native.setReferenced(this.id, false);
  }

  /** Returns libuv's error, or how many bytes have to wait. If any do, `onWritten` follows. */
  write(bytes: Uint8Array): number {
    if (bytes.length > sharedBytes.length) return native.writeLarge(this.id, bytes);
    sharedBytes.set(bytes);
    fields[ID] = this.id;
    fields[VALUE] = bytes.length;
    return writeFromMemory();
  }

  close(onClosed?: () => void): void {
    this.onClosed = onClosed;
    // The handle is gone already if the script once ran out of work, and its host has given it more.
    if (!native.close(this.id)) nextTick(deliver, this.id, CLOSED, 0);
  }
}

function takeBytes(length: number): Uint8Array {
  return construct(Uint8Array, [new Uint8Array(memory, 0, length)], buffers.Buffer as never);
}

function deliver(id: number, event: number, value: number): void {
  const handle = open.get(id);
  if (handle === undefined) return;
  noteHandleEvent(id);
  if (event === DATA) handle.onData?.(takeBytes(value));
  else if (event === WRITTEN) handle.onWritten?.(value);
  else if (event === CONNECTION) handle.onConnection?.(value);
  else if (event === CONNECTED) handle.onConnected?.(value);
  else if (event === END) handle.onEnd?.(value);
  else if (event === SHUT_DOWN) handle.onShutDown?.();
  else if (event === RESOLVED) handle.onResolved?.(value < 0 ? value : takeBytes(value).toString());
  else if (event === CLOSED) {
    open.delete(id);
    handle.onClosed?.();
  }
}

native.setReceiver(() => dispatch(deliver, [fields[ID], fields[EVENT], fields[VALUE]], false));
