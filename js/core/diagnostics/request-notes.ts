// What requests.ts gives out while sites are being recorded.
import { carryRequest, dropRequest } from "native:diagnostics";
import type { Carrier, RequestNote } from "./requests.ts";

const CREDENTIALS = /^([a-z][a-z\d+.-]*:\/\/)?[^/]*@/i;
const QUERY_OR_FRAGMENT = /[?#].*/s;

function handleOf(socket: Carrier | null | undefined): number | undefined {
  return socket ? (socket._handle?.id ?? handleOf(socket._parent)) : undefined;
}

/** By handle. A socket may go on to another request before the last one's body has been read. */
const carried = new Map<number, RecordedRequest>();

export class RecordedRequest implements RequestNote {
  readonly #label: string;
  readonly #place: number;
  #handle: number | undefined;

  constructor(method: string, url: string, place: number) {
    this.#label = `${method} ${url.replace(QUERY_OR_FRAGMENT, "").replace(CREDENTIALS, "$1")}`;
    this.#place = place;
  }

  sentOn(socket: Carrier): void {
    const handle = handleOf(socket);
    if (handle !== this.#handle) this.end();
    this.#handle = handle;
    if (this.#handle === undefined) return;
    carried.set(this.#handle, this);
    this.#report(false);
    // Each address that it tries has a handle of its own.
    if (socket.connecting) socket.once("connectionAttempt", () => this.#isCarried && this.sentOn(socket));
  }

  answered(): void {
    this.#report(true);
  }

  reading(): void {
    this.#report(false);
  }

  end(): void {
    if (!this.#isCarried) return;
    carried.delete(this.#handle as number);
    dropRequest(this.#handle as number);
  }

  get #isCarried(): boolean {
    return this.#handle !== undefined && carried.get(this.#handle) === this;
  }

  #report(isUnread: boolean): void {
    if (this.#isCarried) carryRequest(this.#handle as number, this.#place, this.#label, isUnread);
  }
}
