// UDP and name lookups.

declare module "node:dgram" {
  import EventEmitter = require("node:events");

  type Message = string | ArrayBufferView | (string | ArrayBufferView)[];
  type Sent = (error: Error | null, bytes: number) => void;
  type Receiver = (message: Buffer, sender: Address & { size: number }) => void;

  interface Address {
    address: string;
    family: "IPv4" | "IPv6";
    port: number;
  }

  interface SocketOptions {
    type: "udp4" | "udp6";
    reuseAddr?: boolean;
    reusePort?: boolean;
    ipv6Only?: boolean;
    recvBufferSize?: number;
    sendBufferSize?: number;
    receiveBlockList?: import("node:net").BlockList;
    sendBlockList?: import("node:net").BlockList;
    signal?: AbortSignal;
  }

  class Socket extends EventEmitter {
    private constructor();
    bind(port?: number, address?: string, onListening?: () => void): this;
    bind(port: number | { port?: number; address?: string }, onListening: () => void): this;
    connect(port: number, address?: string, onConnect?: () => void): void;
    /** These two take an IP address, and no name. */
    bindSync(options?: { port?: number; address?: string }): Address;
    connectSync(port: number, address?: string): void;
    disconnect(): void;
    send(message: Message, port: number, address?: string, sent?: Sent): void;
    send(message: Message, port: number, sent: Sent): void;
    send(message: Message, offset: number, length: number, port?: number, address?: string, sent?: Sent): void;
    send(message: Message, sent?: Sent): void;
    address(): Address;
    remoteAddress(): Address;
    setBroadcast(enable: boolean): void;
    getRecvBufferSize(): number;
    getSendBufferSize(): number;
    setRecvBufferSize(size: number): void;
    setSendBufferSize(size: number): void;
    getSendQueueCount(): number;
    getSendQueueSize(): number;
    setMulticastInterface(localAddress: string): void;
    setTTL(ttl: number): number;
    setMulticastTTL(ttl: number): number;
    setMulticastLoopback(enable: boolean): boolean;
    addMembership(group: string, localAddress?: string): void;
    dropMembership(group: string, localAddress?: string): void;
    ref(): this;
    unref(): this;
    close(onClose?: () => void): this;
    [Symbol.asyncDispose](): Promise<void>;
  }

  function createSocket(options: SocketOptions["type"] | SocketOptions, onMessage?: Receiver): Socket;
}

declare module "node:dns/promises" {
  interface LookupAddress {
    address: string;
    family: number;
  }

  interface LookupOptions {
    family?: 0 | 4 | 6 | "IPv4" | "IPv6";
    hints?: number;
    order?: "verbatim" | "ipv4first" | "ipv6first";
  }

  function lookup(hostname: string, options: LookupOptions & { all: true }): Promise<LookupAddress[]>;
  function lookup(hostname: string, options?: LookupOptions | number): Promise<LookupAddress>;
  function lookupService(address: string, port: number): Promise<{ hostname: string; service: string }>;
  const getDefaultResultOrder: typeof import("node:dns").getDefaultResultOrder;
  const setDefaultResultOrder: typeof import("node:dns").setDefaultResultOrder;
}

declare module "node:dns" {
  import type { LookupAddress, LookupOptions } from "node:dns/promises";

  type Found = (error: Error | null, address: string, family: number) => void;
  type FoundAll = (error: Error | null, addresses: LookupAddress[]) => void;
  type Named = (error: Error | null, hostname: string, service: string) => void;

  const promises: typeof import("node:dns/promises");
  const ADDRCONFIG: number;
  const ALL: number;
  const V4MAPPED: number;

  function lookup(hostname: string, options: LookupOptions & { all: true }, callback: FoundAll): void;
  function lookup(hostname: string, options: LookupOptions | number, callback: Found): void;
  function lookup(hostname: string, callback: Found): void;
  function lookupService(address: string, port: number, callback: Named): void;
  function getDefaultResultOrder(): NonNullable<LookupOptions["order"]>;
  function setDefaultResultOrder(order: NonNullable<LookupOptions["order"]>): void;
}
