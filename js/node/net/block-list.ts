// net.BlockList.
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateInteger, validateString } from "../../core/internal/validate.ts";
import { customInspect, type InspectOptions, showFields } from "../../web/webidl.ts";
import { SocketAddress, toNumber } from "./socket-address.ts";

/** Every rule is a range of addresses, ends included. */
interface Rule {
  readonly first: bigint;
  readonly last: bigint;
  readonly text: string;
}

type Address = string | SocketAddress;

const RULE = /^(Address|Range|Subnet): (IPv[46]) ([^-/ ]+)[-/]?(\S*)$/;

function toAddress(address: Address, name: string, family: string): SocketAddress {
  if (SocketAddress.isSocketAddress(address)) return address;
  validateString(address, name);
  validateString(family, "family");
  return new SocketAddress({ address, family });
}

function describe({ family, address }: SocketAddress): string {
  return `${family === "ipv4" ? "IPv4" : "IPv6"} ${address}`;
}

export class BlockList {
  readonly #rules: Rule[] = [];

  static isBlockList(value: unknown): value is BlockList {
    return typeof value === "object" && value !== null && #rules in value;
  }

  addAddress(address: Address, family = "ipv4"): void {
    const blocked = toAddress(address, "address", family);
    const number = toNumber(blocked);
    this.#rules.unshift({ first: number, last: number, text: `Address: ${describe(blocked)}` });
  }

  addRange(start: Address, end: Address, family = "ipv4"): void {
    const from = toAddress(start, "start", family);
    const to = toAddress(end, "end", family);
    const [first, last] = [toNumber(from), toNumber(to)];
    if (first > last) throw invalidArgValue("start", from, "must come before end");
    this.#rules.unshift({ first, last, text: `Range: ${describe(from)}-${to.address}` });
  }

  addSubnet(network: Address, prefix: number, family = "ipv4"): void {
    const base = toAddress(network, "network", family);
    const bits = base.family === "ipv4" ? 32 : 128;
    validateInteger(prefix, "prefix", 0, bits);
    const hostPart = (1n << BigInt(bits - prefix)) - 1n;
    const number = toNumber(base);
    this.#rules.unshift({
      first: number & ~hostPart,
      last: number | hostPart,
      text: `Subnet: ${describe(base)}/${prefix}`,
    });
  }

  /** What is no address is not blocked. */
  check(address: Address, family = "ipv4"): boolean {
    let number: bigint;
    try {
      number = toNumber(toAddress(address, "address", family));
    } catch (error) {
      if ((error as { code?: string }).code === "ERR_INVALID_ARG_TYPE") throw error;
      return false;
    }
    return this.#rules.some(({ first, last }) => number >= first && number <= last);
  }

  /** The newest first. */
  get rules(): string[] {
    return this.#rules.map(({ text }) => text);
  }

  toJSON(): string[] {
    return this.rules;
  }

  /** Adds the rules that toJSON() gave, as an array or as its JSON. */
  fromJSON(data: unknown): void {
    const rules: unknown = typeof data === "string" ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== "string")) {
      throw invalidArgType("data", "of type string or an instance of string[]", data);
    }
    for (const rule of rules) {
      const [, kind, family, address, rest] = RULE.exec(rule) ?? [];
      if (kind === "Address") this.addAddress(address, family);
      if (kind === "Range") this.addRange(address, rest, family);
      if (kind === "Subnet") this.addSubnet(address, Number(rest), family);
    }
  }

  [customInspect](depth: number, options?: InspectOptions): string | this {
    return depth < 0 ? this : showFields(this, { rules: this.rules }, options);
  }
}
Object.defineProperty(BlockList, "name", { value: "BlockList" });
