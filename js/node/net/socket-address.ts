// net.SocketAddress, and IP addresses as numbers.
import { invalidArgValue, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateInteger, validateObject, validateString } from "../../core/internal/validate.ts";
import defer * as urls from "../../web/url.ts";
import { customInspect, type InspectOptions, showFields } from "../../web/webidl.ts";
import { checkedPort } from "./arguments.ts";
import { isIPv4, isIPv6 } from "./ip.ts";

/** An IPv4 address counts as the IPv6 one that maps it, so that one rule covers both spellings. */
export const MAPPED_IPV4 = 0xffffn << 32n;

function fromDigits(digits: string[], bits: bigint, prefix: string): bigint {
  return digits.reduce((number, digit) => (number << bits) | BigInt(prefix + digit), 0n);
}

/** The form of an IPv6 address that has only hexadecimal groups, with the longest run of zeros left out. */
function shortest(address: string): string {
  return new urls.URL(`http://[${address.replace(/%.*/, "")}]`).hostname.slice(1, -1);
}

export function toNumber({ address, family }: SocketAddress): bigint {
  if (family === "ipv4") return MAPPED_IPV4 | fromDigits(address.split("."), 8n, "");
  const [head, tail = []] = shortest(address)
    .split("::")
    .map((half) => half.split(":").filter(Boolean));
  return fromDigits([...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail], 16n, "0x");
}

/** As the system prints it. */
function usualForm(address: string): string {
  const short = shortest(address);
  const [, high, low] = /^::ffff:(\w+):(\w+)$/.exec(short) ?? [];
  if (high === undefined) return short;
  const bytes = [high, low].map((group) => Number.parseInt(group, 16)).flatMap((group) => [group >> 8, group & 0xff]);
  return `::ffff:${bytes.join(".")}`;
}

interface Fields {
  address: string;
  port: number;
  family: string;
  flowlabel: number;
}

export class SocketAddress {
  readonly #fields: Fields;

  constructor(options: Partial<Fields> = {}) {
    validateObject(options, "options");
    const { family: given = "ipv4", port = 0, flowlabel = 0 } = options;
    const family = typeof given === "string" ? given.toLowerCase() : given;
    if (family !== "ipv4" && family !== "ipv6") throw invalidArgValue("options.family", given);
    const { address = family === "ipv4" ? "127.0.0.1" : "::" } = options;
    validateString(address, "options.address");
    const portNumber = checkedPort(port, "options.port");
    validateInteger(flowlabel, "options.flowlabel", 0, 2 ** 32 - 1);
    if (!(family === "ipv4" ? isIPv4 : isIPv6)(address)) {
      throw quietlyCodedError(Error, "ERR_INVALID_ADDRESS", "Invalid socket address");
    }
    this.#fields =
      family === "ipv4"
        ? { address, port: portNumber, family, flowlabel: 0 }
        : { address: usualForm(address), port: portNumber, family, flowlabel };
  }

  static isSocketAddress(value: unknown): value is SocketAddress {
    return typeof value === "object" && value !== null && #fields in value;
  }

  /** Undefined unless the text is an IP address, with or without a port. */
  static parse(input: string): SocketAddress | undefined {
    validateString(input, "input");
    try {
      const { hostname, port } = new urls.URL(`http://${input}`);
      const isIPv6Address = hostname.startsWith("[");
      const address = isIPv6Address ? hostname.slice(1, -1) : hostname;
      return new SocketAddress({ address, port: Number(port), family: isIPv6Address ? "ipv6" : "ipv4" });
    } catch {
      return undefined;
    }
  }

  get address(): string {
    return this.#fields.address;
  }

  get port(): number {
    return this.#fields.port;
  }

  get family(): string {
    return this.#fields.family;
  }

  get flowlabel(): number {
    return this.#fields.flowlabel;
  }

  toJSON(): Fields {
    return { ...this.#fields };
  }

  [customInspect](depth: number, options?: InspectOptions): string | this {
    return depth < 0 ? this : showFields(this, this.#fields, options);
  }
}
