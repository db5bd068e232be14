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

function addressRule(address: Address, family: string): Rule {
  const blocked = toAddress(address, "address", family);
  const number = toNumber(blocked);
  return { first: number, last: number, text: `Address: ${describe(blocked)}` };
}

function rangeRule(start: Address, end: Address, family: string): Rule {
  const from = toAddress(start, "start", family);
  const to = toAddress(end, "end", family);
  const [first, last] = [toNumber(from), toNumber(to)];
  if (first > last) throw invalidArgValue("start", from, "must come before end");
  return { first, last, text: `Range: ${describe(from)}-${to.address}` };
}

function subnetRule(network: Address, prefix: number, family: string): Rule {
  const base = toAddress(network, "network", family);
  const bits = base.family === "ipv4" ? 32 : 128;
  validateInteger(prefix, "prefix", 0, bits);
  const hostPart = (1n << BigInt(bits - prefix)) - 1n;
  const number = toNumber(base);
  return { first: number & ~hostPart, last: number | hostPart, text: `Subnet: ${describe(base)}/${prefix}` };
}

function cidrRule(cidr: unknown): Rule {
  validateString(cidr, "cidr");
  const slash = cidr.lastIndexOf("/");
  if (slash < 0) throw invalidArgValue("cidr", cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  const [network, prefix] = [cidr.slice(0, slash), cidr.slice(slash + 1)];
  if (!/^\d+$/.test(prefix)) throw invalidArgValue("cidr", cidr, "prefix length must be a valid integer");
  return subnetRule(network, Number(prefix), network.includes(":") ? "ipv6" : "ipv4");
}

function toArray<Item>(items: Item[], name: string): Item[] {
  if (!Array.isArray(items)) throw invalidArgType(name, "an instance of Array", items);
  return items;
}

export class BlockList {
  /** The oldest first. */
  #rules: Rule[] = [];
  /** The texts of the rules for single addresses, each of which is listed only once. */
  readonly #addresses = new Set<string>();

  static isBlockList(value: unknown): value is BlockList {
    return typeof value === "object" && value !== null && #rules in value;
  }

  #remove(rule: Rule): void {
    const index = this.#rules.findLastIndex(({ text }) => text === rule.text);
    if (index >= 0) this.#rules.splice(index, 1);
    this.#addresses.delete(rule.text);
  }

  addAddress(address: Address, family = "ipv4"): void {
    this.addAddresses([address], family);
  }

  addAddresses(addresses: Address[], family = "ipv4"): void {
    for (const rule of toArray(addresses, "addresses").map((address) => addressRule(address, family))) {
      if (!this.#addresses.has(rule.text)) this.#rules.push(rule);
      this.#addresses.add(rule.text);
    }
  }

  addRange(start: Address, end: Address, family = "ipv4"): void {
    this.#rules.push(rangeRule(start, end, family));
  }

  addSubnet(network: Address, prefix: number, family = "ipv4"): void {
    this.#rules.push(subnetRule(network, prefix, family));
  }

  addCIDR(cidr: string): void {
    this.#rules.push(cidrRule(cidr));
  }

  addCIDRs(cidrs: string[]): void {
    for (const rule of toArray(cidrs, "cidrs").map(cidrRule)) this.#rules.push(rule);
  }

  removeAddress(address: Address, family = "ipv4"): void {
    this.#remove(addressRule(address, family));
  }

  removeRange(start: Address, end: Address, family = "ipv4"): void {
    this.#remove(rangeRule(start, end, family));
  }

  removeSubnet(network: Address, prefix: number, family = "ipv4"): void {
    this.#remove(subnetRule(network, prefix, family));
  }

  removeCIDR(cidr: string): void {
    this.#remove(cidrRule(cidr));
  }

  clear(): void {
    this.#rules = [];
    this.#addresses.clear();
  }

  get size(): number {
    return this.#rules.length;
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

  /** By kind, and then the newest first. */
  get rules(): string[] {
    const texts = this.#rules.map(({ text }) => text).reverse();
    return ["Address", "Subnet", "Range"].flatMap((kind) => texts.filter((text) => text.startsWith(kind)));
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
