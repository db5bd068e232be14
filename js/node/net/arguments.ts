// The argument lists and checks that connect() and listen() share.
import type { Endpoint } from "native:sockets";
import { errorName, systemError } from "../../core/internal/system-errors.ts";
import { codedError, describeType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";

export interface Place {
  port?: unknown;
  host?: unknown;
  path?: unknown;
}

/** Any string but one that reads as a port. */
export function isPath(value: unknown): value is string {
  return typeof value === "string" && !(Number(value) >= 0);
}

/** Takes (options), (path) or (port, host), with a callback last. */
export function readPlace<Options extends Place>(args: unknown[]): [Options, (() => void) | undefined] {
  const [first, second] = args;
  const last = args[args.length - 1];
  let options: Place = {};
  if (typeof first === "object" && first !== null) options = first;
  else if (isPath(first)) options = { path: first };
  else if (args.length > 0) options = typeof second === "string" ? { port: first, host: second } : { port: first };
  return [options as Options, typeof last === "function" ? (last as () => void) : undefined];
}

export function checkedPort(port: number | string, name: string): number {
  const value = typeof port === "string" && port.trim() === "" ? Number.NaN : Number(port);
  if (Number.isInteger(value) && value >= 0 && value <= 65535) return value | 0;
  const message = `${name} should be >= 0 and < 65536. Received ${describeType(port)}.`;
  throw codedError(RangeError, "ERR_SOCKET_BAD_PORT", message);
}

export function validateHost(host: unknown, name: string): asserts host is string {
  validateString(host, name);
  if (host.includes("\0")) throw invalidArgValue(name, host, "must be a string without null bytes");
}

/** Ignoring one of these options would quietly change what a program does. */
export function refuseOptions(options: object, names: string[]): void {
  for (const name of names) {
    const value: unknown = Reflect.get(options, name);
    if (value || value === 0) throw invalidArgValue(`options.${name}`, value, "is not supported");
  }
}

export function endpointError(status: number, syscall: string, { address, port }: Endpoint, local?: string): Error {
  const place = `${address}${port ? `:${port}` : ""}${local === undefined ? "" : ` - Local (${local})`}`;
  const error = systemError(status, syscall, `${syscall} ${errorName(status)} ${place}`);
  return Object.assign(error, port ? { address, port } : { address });
}
