// The stream that carries a TLS socket's records: a socket, or any Duplex.
import { nextTick } from "../../core/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Socket, transportOf } from "../net/socket.ts";
import type { Receiver } from "../net/transport.ts";
import type { Chunk, Duplex } from "../stream/classes.ts";

export interface WireListener extends Receiver {
  onClose(): void;
}

export class Wire {
  readonly stream: Duplex;
  /** The same, if it is a socket. */
  readonly socket: Socket | undefined;

  constructor(stream: Duplex) {
    this.stream = stream;
    this.socket = stream instanceof Socket ? stream : undefined;
  }

  /** The listener is never called from within a call of its own, even if the peer is a stream that answers at once. */
  listen(listener: WireListener): void {
    const { stream, socket } = this;
    const passOn = (chunk: Chunk): void => {
      const bytes = typeof chunk === "string" ? Buffer.from(chunk, stream.readableEncoding ?? "utf8") : chunk;
      nextTick(() => listener.onData(bytes));
    };
    const passOnEnd = (): void => nextTick(() => listener.onEnd());
    const passOnClose = (): void => nextTick(() => listener.onClose());

    if (socket === undefined) {
      stream.on("data", passOn).on("end", passOnEnd);
    } else {
      transportOf(socket).receiver = listener;
      // A server that looked at the first bytes, to see whether they were TLS, has put them back.
      while (socket.readableLength > 0) passOn(socket.read() as Chunk);
      if (socket._readableState.ended) passOnEnd();
    }
    stream.on("error", (error: Error) => listener.onError(error)).on("close", passOnClose);
    if (stream.destroyed) passOnClose();
  }

  setReading(reading: boolean): void {
    if (this.socket === undefined) this.stream[reading ? "resume" : "pause"]();
    else if (!this.socket.pending) transportOf(this.socket).setReading(reading);
  }

  close(onClosed: () => void): void {
    // Only an open socket is sure to say when it has closed. The second tick lets an `error` event come first.
    if (this.socket === undefined || this.socket.destroyed) nextTick(nextTick, onClosed);
    else this.socket.once("close", onClosed);
    this.stream.destroy();
  }
}
