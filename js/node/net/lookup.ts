// Turns a host's name into addresses, as Node's dns.lookup() does.
import * as native from "native:dns";
import { errorName, systemError } from "../../core/internal/system-errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { whenComplete } from "../../core/io/request.ts";
import { isIP } from "./ip.ts";

export interface HostAddress {
  address: string;
  family: number;
}

export interface LookupOptions {
  family?: unknown;
  /** getaddrinfo()'s flags. */
  hints?: number;
  all?: boolean;
  order?: (typeof ORDERS)[number];
}

export type Found = (error: Error | null, addresses: HostAddress[]) => void;

export type CustomLookup = (
  name: string,
  options: LookupOptions,
  callback: (error: Error | null, address: string | HostAddress[], family?: number) => void,
) => void;

/** node:dns fills this in. `find` gives what a script has put in the place of dns.lookup, as a mock or a cache does. */
export const replacement = { find: (): CustomLookup | undefined => undefined };

export const ORDERS = ["verbatim", "ipv4first", "ipv6first"] as const;
export const resultOrder = { usual: "verbatim" as (typeof ORDERS)[number] };

/** Asks only for the families in which this machine has an address. */
export const AI_ADDRCONFIG = 32;

export function lookupError(status: number, hostname: string, syscall = "getaddrinfo"): Error {
  const name = errorName(status);
  const code = name === "EAI_NODATA" || name === "EAI_NONAME" ? "ENOTFOUND" : name;
  return Object.assign(systemError(status, syscall, `${syscall} ${code} ${hostname}`), { code, hostname });
}

function describe(address: string): HostAddress {
  return { address, family: isIP(address) };
}

function inOrder(addresses: HostAddress[], order: LookupOptions["order"]): HostAddress[] {
  if (order === "verbatim") return addresses;
  return addresses.sort((left, right) => (order === "ipv4first" ? 1 : -1) * (left.family - right.family));
}

export function lookUp(
  name: string,
  { family, hints = 0, order = resultOrder.usual }: LookupOptions,
  found: Found,
): void {
  if (isIP(name) !== 0) {
    nextTick(found, null, [describe(name)]);
    return;
  }
  whenComplete(native.lookUp(name, Number(family) | 0, hints | 0), (error, result) => {
    if (error !== null) found(error, []);
    else if (typeof result === "number") found(lookupError(result, name), []);
    else found(null, inOrder(result.map(describe), order));
  });
}

/** As in Node, a socket asks its own `lookup` option, or else whatever dns.lookup now is. */
export function lookUpForSocket(name: string, options: LookupOptions, found: Found, own?: CustomLookup): void {
  const custom = own ?? (isIP(name) === 0 ? replacement.find() : undefined);
  if (custom === undefined) {
    lookUp(name, options, found);
    return;
  }
  custom(name, options, (error, address, family) =>
    found(error, Array.isArray(address) ? address : [{ address, family: family as number }]),
  );
}
