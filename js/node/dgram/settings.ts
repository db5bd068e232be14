// The methods of a UDP socket that only ask the system something, or change one of its settings.
import * as native from "native:datagrams";
import { EventEmitter } from "../../core/events/emitter.ts";
import { codedError } from "../../core/internal/errors.ts";
import { failedSystemCall, systemError } from "../../core/internal/system-errors.ts";
import { validateNumber, validateString } from "../../core/internal/validate.ts";
import type { Handle } from "../../core/io/handle.ts";

export const HANDLE = Symbol("handle");

/** Throws once the socket has been closed. */
export function handleOf(socket: ConfigurableSocket): Handle<native.Notices> {
  const handle = socket[HANDLE];
  if (handle === null) throw codedError(Error, "ERR_SOCKET_DGRAM_NOT_RUNNING", "Not running");
  return handle;
}

export function addressOf(socket: ConfigurableSocket, ofPeer: boolean): native.AddressInfo {
  const address = native.address(handleOf(socket).id, ofPeer);
  if (typeof address === "number") throw systemError(address, ofPeer ? "getpeername" : "getsockname");
  return address;
}

function check(status: number, syscall: string): void {
  if (status < 0) throw systemError(status, syscall);
}

function bufferSize(socket: ConfigurableSocket, isForReceiving: boolean, size: unknown): number {
  if (typeof size !== "number" || size >>> 0 !== size) {
    throw codedError(TypeError, "ERR_SOCKET_BAD_BUFFER_SIZE", "Buffer size must be a positive integer");
  }
  const result = native.bufferSize(handleOf(socket).id, isForReceiving, size | 0);
  if (result >= 0) return result;
  const syscall = isForReceiving ? "uv_recv_buffer_size" : "uv_send_buffer_size";
  throw failedSystemCall(result, syscall, "ERR_SOCKET_BUFFER_SIZE", "Could not get or set buffer size");
}

function changeMembership(
  socket: ConfigurableSocket,
  method: string,
  group: string,
  local?: string,
  source?: string,
): void {
  const { id } = handleOf(socket);
  if (!group) throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "multicastAddress" argument must be specified');
  check(native.setMembership(id, method.startsWith("add"), `${group}`, local ? `${local}` : undefined, source), method);
}

function changeSourceMembership(
  socket: ConfigurableSocket,
  method: string,
  source: string,
  group: string,
  local?: string,
) {
  validateString(source, "sourceAddress");
  validateString(group, "groupAddress");
  changeMembership(socket, method, group, local, source);
}

export class ConfigurableSocket extends EventEmitter {
  declare [HANDLE]: Handle<native.Notices> | null;

  address(): native.AddressInfo {
    return addressOf(this, false);
  }

  setBroadcast(enable: unknown): void {
    check(native.setBroadcast(handleOf(this).id, enable ? 1 : 0), "setBroadcast");
  }

  setTTL(ttl: number): number {
    validateNumber(ttl, "ttl");
    check(native.setTTL(handleOf(this).id, ttl | 0), "setTTL");
    return ttl;
  }

  setMulticastTTL(ttl: number): number {
    validateNumber(ttl, "ttl");
    check(native.setMulticastTTL(handleOf(this).id, ttl | 0), "setMulticastTTL");
    return ttl;
  }

  setMulticastLoopback<Flag>(enable: Flag): Flag {
    check(native.setMulticastLoopback(handleOf(this).id, enable ? 1 : 0), "setMulticastLoopback");
    return enable;
  }

  setMulticastInterface(interfaceAddress: string): void {
    const { id } = handleOf(this);
    validateString(interfaceAddress, "interfaceAddress");
    check(native.setMulticastInterface(id, interfaceAddress), "setMulticastInterface");
  }

  addMembership(group: string, local?: string): void {
    changeMembership(this, "addMembership", group, local);
  }

  dropMembership(group: string, local?: string): void {
    changeMembership(this, "dropMembership", group, local);
  }

  addSourceSpecificMembership(source: string, group: string, local?: string): void {
    changeSourceMembership(this, "addSourceSpecificMembership", source, group, local);
  }

  dropSourceSpecificMembership(source: string, group: string, local?: string): void {
    changeSourceMembership(this, "dropSourceSpecificMembership", source, group, local);
  }

  setRecvBufferSize(size: number): void {
    bufferSize(this, true, size);
  }

  setSendBufferSize(size: number): void {
    bufferSize(this, false, size);
  }

  getRecvBufferSize(): number {
    return bufferSize(this, true, 0);
  }

  getSendBufferSize(): number {
    return bufferSize(this, false, 0);
  }

  ref(): this {
    this[HANDLE]?.ref();
    return this;
  }

  unref(): this {
    this[HANDLE]?.unref();
    return this;
  }
}
