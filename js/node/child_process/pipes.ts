// The script's ends of a child's pipes, which are sockets.
import { adoptHandle, Socket, transportOf } from "../net/socket.ts";
import { StreamHandle } from "../net/stream-handle.ts";

/** The sockets that a child reads in the script's place. */
const lent = new WeakSet<Socket>();

export function openPipe(id: number, fd: number): Socket {
  const isReadable = fd > 0;
  const socket = adoptHandle(new StreamHandle(id), { readable: isReadable });
  transportOf(socket).isUnix = true;
  if (isReadable) socket.read(0);
  return socket;
}

/** Stops reading a socket that a child has been given, since the two would each get some of its data. */
export function lend(socket: unknown): void {
  if (!(socket instanceof Socket)) return;
  lent.add(socket);
  transportOf(socket).setReading(false);
  socket.pause();
  socket._readableState.reading = false;
}

/** Output that nobody reads would keep its pipe open, and `close` from ever coming. */
export function drain(socket: Socket | null): void {
  if (socket?.readable && !lent.has(socket)) socket.resume();
}
