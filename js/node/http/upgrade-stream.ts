// Stands for the socket of an upgrade whose request has a body still to come. It gives only what follows that body.
import { type Done, Duplex } from "../stream/classes.ts";
import type { HttpSocket } from "./classes.ts";
import type { IncomingMessage } from "./incoming.ts";

export class UpgradeStream extends Duplex {
  readonly #socket: HttpSocket;
  readonly #request: IncomingMessage;

  constructor(socket: HttpSocket, request: IncomingMessage) {
    super({ allowHalfOpen: socket.allowHalfOpen });
    this.#socket = socket;
    this.#request = request;
    socket.on("error", (error) => this.destroy(error));
    socket.on("close", () => this.destroy());
    socket.on("end", () => {
      this.push(null);
      this.read(0);
    });
  }

  /** The body has ended, and `first` came straight after it. */
  takeOver(first: Uint8Array): void {
    const pass = (bytes: Uint8Array) => this.push(bytes) || this.#socket.pause();
    if (first.length > 0) pass(first);
    this.#socket.on("data", pass);
  }

  override _read(): void {
    // Whoever reads this without reading the body has no use for the body.
    if (!this.#request.complete) this.#request.resume();
    this.#socket.resume();
  }

  override _write(chunk: unknown, encoding: string, done: Done): void {
    this.#socket.write(chunk, encoding, done);
  }

  override _final(done: Done): void {
    this.#socket.end(done);
  }

  override _destroy(error: Error | null, done: Done): void {
    this.#socket.destroy(error);
    done(error);
  }
}
