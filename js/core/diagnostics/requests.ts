// Has the reports show a socket as the request that it carries, at the line that made the request. A kept socket
// carries many, and the line that opened it says nothing of the one that hangs.
import { hooks } from "./hooks.ts";

/** A socket, or a stream over one, such as TLS. */
export interface Carrier {
  _handle?: { id?: number } | null;
  _parent?: Carrier | null;
  connecting?: boolean;
  once(event: string, listener: () => void): unknown;
}

export interface RequestNote {
  /** From now on the socket is reported as this request. A retry or a redirect may name another. */
  sentOn(socket: Carrier): void;
  /** The response has come, and nothing is reading its body yet. */
  answered(): void;
  reading(): void;
  /** The socket, if it stays open, is a socket again. */
  end(): void;
}

/**
 * Call it while the code that made the request is on the stack. It gives undefined, and does not ask for the URL, unless
 * sites are being recorded. Reports leave out the URL's credentials, query and fragment.
 */
export function noteRequest(method: string, url: () => string): RequestNote | undefined {
  return hooks.observer?.requestMade(method, url());
}
