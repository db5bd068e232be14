// The arguments of a UDP socket's send(), which come in many forms.
import { codedError, describeType, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import { Buffer } from "../buffer/buffer.ts";
import { isIP } from "../net/ip.ts";
import { outOfBounds } from "../buffer/class.ts";

export type Sent = (error: Error | null, bytes?: number) => void;

export interface Outgoing {
  bytes: Uint8Array;
  /** Neither is given to a connected socket. */
  port?: number;
  address?: string;
  callback?: Sent;
}

export function alreadyConnected(): Error {
  return codedError(Error, "ERR_SOCKET_DGRAM_IS_CONNECTED", "Already connected");
}

export function checkedPeerPort(port: unknown): number {
  const value = typeof port === "number" || (typeof port === "string" && port.trim() !== "") ? Number(port) : 0;
  if (Number.isInteger(value) && value > 0 && value <= 65535) return value;
  throw codedError(
    RangeError,
    "ERR_SOCKET_BAD_PORT",
    `Port should be > 0 and < 65536. Received ${describeType(port)}.`,
  );
}

export function validateLiteral(address: unknown, name: string, method: string): asserts address is string {
  validateString(address, name);
  if (isIP(address) !== 0) return;
  throw invalidArgValue(name, address, `must be a numeric IP address; ${method} does not perform DNS resolution`);
}

function toBytes(part: unknown, name = "buffer", shown = part): Uint8Array {
  if (typeof part === "string") return Buffer.from(part);
  if (ArrayBuffer.isView(part))
    return part instanceof Uint8Array ? part : new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  throw invalidArgType(name, "of type string or an instance of Buffer, TypedArray, or DataView", shown);
}

function slice(message: unknown, offset: number, length: number): Uint8Array {
  const bytes = toBytes(message);
  if (offset > bytes.length) throw outOfBounds("offset");
  if (offset + length > bytes.length) throw outOfBounds("length");
  return bytes.subarray(offset, offset + length);
}

function join(message: unknown): Uint8Array {
  if (!Array.isArray(message)) return toBytes(message);
  return Buffer.concat(message.map((part) => toBytes(part, "buffer list arguments", message)));
}

/** (message[, offset, length][, port][, address][, callback]) */
export function readOutgoing(message: unknown, args: unknown[], isConnected: boolean): Outgoing {
  const [first, second, third, fourth] = args;
  const hasRange = isConnected ? typeof second === "number" : !!(fourth || (third && typeof third !== "function"));
  const bytes = hasRange ? slice(message, (first as number) >>> 0, (second as number) >>> 0) : join(message);
  const rest = hasRange ? args.slice(2) : args;
  const callback = rest.find((argument) => typeof argument === "function") as Sent | undefined;
  const [port, address] = rest.map((argument) => (argument === callback ? undefined : argument));
  if (isConnected) {
    if ((third && third !== callback) || (fourth && fourth !== callback)) throw alreadyConnected();
    return { bytes, callback };
  }
  const checked = checkedPeerPort(port);
  if (address !== undefined && address !== null) validateString(address, "address");
  return { bytes, port: checked, address: address ?? undefined, callback };
}
