// node:net. docs/io.md lists what it has.
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as lists from "./net/block-list.ts";
import defer * as addresses from "./net/socket-address.ts";
import { validateBoolean } from "../core/internal/validate.ts";
import { type Place, readPlace } from "./net/arguments.ts";
import { checkedAttemptTimeout, defaults } from "./net/connect.ts";
import { isIP, isIPv4, isIPv6 } from "./net/ip.ts";
import { type Server, ServerConstructor } from "./net/server.ts";
import { type Socket, SocketConstructor, type SocketOptions } from "./net/socket.ts";

function connect(...args: unknown[]): Socket {
  const [options] = readPlace<Place & SocketOptions & { timeout?: number }>(args);
  const socket = new SocketConstructor(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  // Its signal may have aborted already.
  return socket.destroyed ? socket : socket.connect(...args);
}

function createServer(...args: ConstructorParameters<typeof ServerConstructor>): Server {
  return new ServerConstructor(...args);
}

const net = {
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server: ServerConstructor,
  Socket: SocketConstructor,
  Stream: SocketConstructor,
  getDefaultAutoSelectFamily: (): boolean => defaults.autoSelectFamily,
  setDefaultAutoSelectFamily(value: unknown): void {
    validateBoolean(value, "value");
    defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: (): number => defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value: unknown): void {
    defaults.attemptTimeout = checkedAttemptTimeout(value, "value");
  },
};
defineLazy(net, "BlockList", () => lists.BlockList, true);
defineLazy(net, "SocketAddress", () => addresses.SocketAddress, true);

export default net;
