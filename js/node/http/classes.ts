// What the classes of node:http share.
import type { Duplex } from "../stream/classes.ts";
import type { OutgoingMessage } from "./outgoing.ts";

/** Any Duplex may stand for a socket. The members with an underscore are those that packages look for in Node's. */
export interface HttpSocket extends Duplex {
  connecting?: boolean;
  timeout?: number;
  server?: object | null;
  /** What is parsing its bytes, for as long as they are HTTP. */
  parser?: object | null;
  /** The message whose turn it is to be written. */
  _httpMessage?: OutgoingMessage | null;
  /** The peer is not reading its responses, so its requests must wait. */
  _paused?: boolean;
  /** Its failure has been reported to a client's request. */
  _hadError?: boolean;
  setTimeout?(delayMs: number, callback?: () => void): unknown;
  setNoDelay?(enable?: boolean): unknown;
  setKeepAlive?(enable?: boolean, initialDelay?: number): unknown;
  destroySoon?(): void;
  ref?(): unknown;
  unref?(): unknown;
}

/** Closes the socket once what was written has gone. */
export function closeSoon(socket: HttpSocket): void {
  if (typeof socket.destroySoon === "function") socket.destroySoon();
  else socket.end();
}
