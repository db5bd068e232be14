// node:dgram.
import { type Socket, SocketConstructor } from "./dgram/socket.ts";

function createSocket(typeOrOptions: unknown, listener?: unknown): Socket {
  return new SocketConstructor(typeOrOptions, listener);
}

export default { createSocket, Socket: SocketConstructor };
