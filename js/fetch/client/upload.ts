// Writes a request to its socket.
import type { Socket } from "../../node/net/socket.ts";
import { loadErrors } from "../undici.ts";
import type { Exchange } from "./exchange.ts";

function lengthMismatch(): Error {
  return new (loadErrors().RequestContentLengthMismatchError)();
}

export function writeWhole(socket: Socket, exchange: Exchange, body: Uint8Array | null): void {
  const length = body?.length ?? 0;
  if (body !== null && length !== exchange.length) throw lengthMismatch();
  socket.cork();
  socket.write(exchange.head(length), "latin1");
  if (body !== null && length > 0) socket.write(body);
  socket.uncork();
  exchange.publisher?.written();
}

function drained(socket: Socket): Promise<void> {
  return new Promise((resolve) => {
    function goOn(): void {
      socket.off("drain", goOn).off("close", goOn);
      resolve();
    }
    socket.on("drain", goOn).on("close", goOn);
  });
}

/** The head waits for the first chunk, so that an empty body is sent as none. */
export async function writeChunks(
  socket: Socket,
  exchange: Exchange,
  chunks: AsyncIterable<Uint8Array>,
  onWaitForPeer: () => void,
): Promise<void> {
  const { length } = exchange;
  let sent = 0;
  for await (const chunk of chunks) {
    if (socket.destroyed) return;
    if (chunk.length === 0) continue;
    if (length !== undefined && sent + chunk.length > length) throw lengthMismatch();
    socket.cork();
    if (sent === 0) socket.write(exchange.head(length), "latin1");
    if (length === undefined) socket.write(`${chunk.length.toString(16)}\r\n`, "latin1");
    socket.write(chunk);
    if (length === undefined) socket.write("\r\n", "latin1");
    socket.uncork();
    sent += chunk.length;
    if (socket.writableNeedDrain) {
      onWaitForPeer();
      await drained(socket);
    }
  }
  if (socket.destroyed) return;
  if (length !== undefined && sent !== length) throw lengthMismatch();
  if (sent === 0) socket.write(exchange.head(0), "latin1");
  else if (length === undefined) socket.write("0\r\n\r\n", "latin1");
  exchange.publisher?.written();
}
