// What node:dns and its promises share: the questions that the system's resolver answers.
import * as native from "native:dns";
import { codedError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateBoolean, validateNumber } from "../../core/internal/validate.ts";
import { whenComplete } from "../../core/io/request.ts";
import { checkedPort, validateHost } from "../net/arguments.ts";
import { isIP } from "../net/ip.ts";
import { AI_ADDRCONFIG, type LookupOptions, lookupError, ORDERS, resultOrder } from "../net/lookup.ts";

export const HINTS = { ADDRCONFIG: AI_ADDRCONFIG, ALL: 16, V4MAPPED: 8 };
const ALL_HINTS = HINTS.ADDRCONFIG | HINTS.ALL | HINTS.V4MAPPED;

/** The codes of errors are these names after an "E". */
const ERROR_NAMES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT
  FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`;

function checkedFamily(family: unknown, name: string): number {
  if (family === 0 || family === 4 || family === 6) return family;
  throw invalidArgValue(name, family, "must be one of: 0, 4, 6");
}

function checkedOrder(order: unknown, name: string): LookupOptions["order"] {
  const known = ORDERS.find((each) => each === order);
  if (known === undefined) throw invalidArgValue(name, order, `must be one of: '${ORDERS.join("', '")}'`);
  return known;
}

export function readOptions(given: unknown): LookupOptions {
  if (typeof given === "number") return { family: checkedFamily(given, "family") };
  if (given !== undefined && typeof given !== "object")
    throw invalidArgType("options", "of type object or integer", given);
  const { hints, family, all, verbatim, order } = (given ?? {}) as Record<string, unknown>;
  const options: LookupOptions = {};
  if (hints !== undefined && hints !== null) {
    validateNumber(hints, "options.hints");
    options.hints = hints >>> 0;
    if ((options.hints & ~ALL_HINTS) !== 0) throw invalidArgValue("hints", options.hints);
  }
  if (family === "IPv4" || family === "IPv6") options.family = Number(family[3]);
  else options.family = checkedFamily(family ?? 0, "options.family");
  if (all !== undefined && all !== null) {
    validateBoolean(all, "options.all");
    options.all = all;
  }
  if (verbatim !== undefined && verbatim !== null) {
    validateBoolean(verbatim, "options.verbatim");
    options.order = verbatim ? "verbatim" : "ipv4first";
  }
  if (order !== undefined && order !== null) options.order = checkedOrder(order, "options.order");
  return options;
}

export function validateName(hostname: unknown): asserts hostname is string {
  if (!hostname) throw invalidArgValue("hostname", hostname, "must be a non-empty string");
  validateHost(hostname, "hostname");
}

export function checkedEndpoint(address: string, port: number): native.Endpoint {
  const family = isIP(address);
  if (family === 0) throw invalidArgValue("address", address);
  return { family, address, port: checkedPort(port, "Port") };
}

export function missingArguments(names: string): Error {
  return codedError(TypeError, "ERR_MISSING_ARGS", `The ${names} arguments must be specified`);
}

export type Named = (error: Error | null, hostname?: string, service?: string) => void;

export function lookUpService(endpoint: native.Endpoint, named: Named): void {
  whenComplete(native.lookUpService(endpoint), (error, result) => {
    if (error !== null) named(error);
    else if (typeof result === "number") named(lookupError(result, endpoint.address, "getnameinfo"));
    else named(null, ...result);
  });
}

export const common = {
  getDefaultResultOrder: (): string => resultOrder.usual,
  setDefaultResultOrder(order: unknown): void {
    resultOrder.usual = checkedOrder(order, "dnsOrder") ?? "verbatim";
  },
  ...Object.fromEntries(ERROR_NAMES.split(/\s+/).map((name) => [name, `E${name}`])),
  EOF: "EOF",
};
