declare module "node:net" {
  import { EventEmitter } from "node:events";
  import { Duplex } from "node:stream";

  interface AddressInfo {
    address: string;
    family: string;
    port: number;
  }

  interface SocketOptions {
    allowHalfOpen?: boolean;
    noDelay?: boolean;
    keepAlive?: boolean;
    keepAliveInitialDelay?: number;
    highWaterMark?: number;
  }

  interface ConnectOptions extends SocketOptions {
    port?: number;
    host?: string;
    family?: 0 | 4 | 6;
    hints?: number;
    /** Takes the place of dns.lookup(). */
    lookup?(
      hostname: string,
      options: import("node:dns/promises").LookupOptions & { all?: boolean },
      done: (error: Error | null, found: string | { address: string; family: number }[], family?: number) => void,
    ): void;
    autoSelectFamily?: boolean;
    autoSelectFamilyAttemptTimeout?: number;
    localAddress?: string;
    localPort?: number;
    /** A Unix socket. */
    path?: string;
    timeout?: number;
    blockList?: BlockList;
    /** Reads into the script's own memory, in place of `data` events. To pause, the callback returns false. */
    onread?: { buffer: Uint8Array | (() => Uint8Array); callback(count: number, buffer: Uint8Array): unknown };
    signal?: AbortSignal;
  }

  interface ListenOptions {
    port?: number;
    host?: string;
    ipv6Only?: boolean;
    reusePort?: boolean;
    path?: string;
    readableAll?: boolean;
    writableAll?: boolean;
    backlog?: number;
    signal?: AbortSignal;
  }

  interface ServerOptions extends SocketOptions {
    pauseOnConnect?: boolean;
    blockList?: BlockList;
  }

  type IPVersion = "ipv4" | "ipv6";

  class SocketAddress {
    constructor(options?: { address?: string; family?: IPVersion; flowlabel?: number; port?: number });
    static parse(text: string): SocketAddress | undefined;
    readonly address: string;
    readonly family: IPVersion;
    readonly flowlabel: number;
    readonly port: number;
  }

  class BlockList {
    static isBlockList(value: unknown): value is BlockList;
    readonly rules: readonly string[];
    addAddress(address: string | SocketAddress, type?: IPVersion): void;
    addRange(first: string | SocketAddress, last: string | SocketAddress, type?: IPVersion): void;
    addSubnet(network: string | SocketAddress, prefix: number, type?: IPVersion): void;
    addAddresses(addresses: readonly (string | SocketAddress)[], type?: IPVersion): void;
    addCIDR(cidr: string): void;
    addCIDRs(cidrs: readonly string[]): void;
    removeAddress: this["addAddress"];
    removeRange: this["addRange"];
    removeSubnet: this["addSubnet"];
    removeCIDR: this["addCIDR"];
    clear(): void;
    readonly size: number;
    check(address: string | SocketAddress, type?: IPVersion): boolean;
  }

  interface Connector<Result> {
    (options: ConnectOptions | number | string, onConnect?: () => void): Result;
    (port: number, host: string, onConnect?: () => void): Result;
  }

  interface Socket extends NodeJS.RefCounted {}
  class Socket extends Duplex {
    constructor(options?: SocketOptions & { signal?: AbortSignal });
    readonly connecting: boolean;
    readonly pending: boolean;
    readonly readyState: "opening" | "open" | "readOnly" | "writeOnly" | "closed";
    readonly bytesRead: number;
    readonly bytesWritten: number;
    readonly localAddress?: string;
    readonly localFamily?: string;
    readonly localPort?: number;
    readonly remoteAddress?: string;
    readonly remoteFamily?: string;
    readonly remotePort?: number;
    readonly timeout?: number;
    connect: Connector<this>;
    address(): Partial<AddressInfo>;
    /** Emits `timeout` after this long without traffic. Its timer does not hold the loop. */
    setTimeout(delay: number, onTimeout?: () => void): this;
    setNoDelay(enable?: boolean): this;
    setKeepAlive(enable?: boolean, initialDelay?: number): this;
    destroySoon(): void;
    resetAndDestroy(): this;
  }

  interface Server extends NodeJS.RefCounted, AsyncDisposable {}
  class Server extends EventEmitter {
    constructor(onConnection?: (socket: Socket) => void);
    constructor(options: ServerOptions, onConnection?: (socket: Socket) => void);
    readonly listening: boolean;
    maxConnections?: number;
    listen(options?: ListenOptions | number | string, onListening?: () => void): this;
    listen(port: number, host: string, onListening?: () => void): this;
    address(): AddressInfo | string | null;
    close(onClosed?: (error?: Error) => void): this;
    getConnections(done: (error: Error | null, count: number) => void): this;
  }

  function createServer(onConnection?: (socket: Socket) => void): Server;
  function createServer(options: ServerOptions, onConnection?: (socket: Socket) => void): Server;
  const connect: Connector<Socket>;
  const createConnection: Connector<Socket>;
  function getDefaultAutoSelectFamily(): boolean;
  function setDefaultAutoSelectFamily(enable: boolean): void;
  function getDefaultAutoSelectFamilyAttemptTimeout(): number;
  function setDefaultAutoSelectFamilyAttemptTimeout(delay: number): void;
  function isIP(text: string): 0 | 4 | 6;
  function isIPv4(text: string): boolean;
  function isIPv6(text: string): boolean;
}
