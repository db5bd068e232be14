// The messages that wait for one MessagePort or BroadcastChannel, and their delivery from the loop.
import { type Notices, open, wake } from "native:ports";
import { Handle } from "../../core/io/handle.ts";
import { dispatch } from "../../core/loop/dispatch.ts";

export interface Message {
  readonly data: unknown;
  readonly ports: readonly object[];
}

interface Waiting {
  /** Undefined when the other end has closed. */
  readonly message: Message | undefined;
  next: Waiting | undefined;
}

/** The object that scripts hold. */
export interface Recipient {
  receive(message: Message): void;
  closed(): void;
}

/** A turn delivers what was waiting, or this many, so that two ports that answer each other cannot starve the timers. */
const LEAST_IN_TURN = 1000;

/** It outlives its port when that is transferred. */
export class Inbox {
  /** Those that a message posted from this end goes to. */
  peers = new Set<Inbox>();
  #first: Waiting | undefined;
  #last: Waiting | undefined;
  #size = 0;
  #connection: Connection | undefined;

  put(message: Message | undefined): void {
    const waiting: Waiting = { message, next: undefined };
    if (this.#last === undefined) this.#first = waiting;
    else this.#last.next = waiting;
    this.#last = waiting;
    this.#size++;
    this.#connection?.wake();
  }

  /** Undefined if there is none. */
  take(): Message | undefined {
    const waiting = this.#first;
    if (waiting?.message === undefined) return undefined;
    this.#first = waiting.next;
    if (this.#first === undefined) this.#last = undefined;
    this.#size--;
    return waiting.message;
  }

  get size(): number {
    return this.#size;
  }

  /** Whether the other end has closed, and all that it sent has been taken. */
  get isFinished(): boolean {
    return this.#first !== undefined && this.#first.message === undefined;
  }

  connect(connection: Connection | undefined): void {
    this.#connection = connection;
  }
}

/** Ties an inbox to the loop, until it is closed. */
export class Connection {
  readonly inbox: Inbox;
  readonly #recipient: Recipient;
  readonly #label: string;
  /** Opened only once somebody listens, so that a port that nobody uses can be collected, and shows in no report. */
  #handle: Handle<Notices> | undefined;
  #isReceiving = false;
  isReferenced = false;
  isOpen = true;

  constructor(inbox: Inbox, recipient: Recipient, label = "") {
    this.inbox = inbox;
    this.#recipient = recipient;
    this.#label = label;
    inbox.connect(this);
  }

  attach(): Handle<Notices> {
    if (this.#handle === undefined) {
      this.#handle = new Handle<Notices>(open(this.#label));
      this.#handle.on.woken = () => this.#deliver();
      this.wake();
    }
    return this.#handle;
  }

  wake(): void {
    if (this.#handle !== undefined && this.inbox.size > 0) wake(this.#handle.id);
  }

  setReceiving(isReceiving: boolean): void {
    if (!this.isOpen) return;
    this.#isReceiving = isReceiving;
    this.attach();
    this.wake();
  }

  setReferenced(isReferenced: boolean): void {
    if (!this.isOpen || isReferenced === this.isReferenced) return;
    this.isReferenced = isReferenced;
    if (isReferenced) this.attach().ref();
    else this.attach().unref();
  }

  /** The inbox stays entangled: its port may have been transferred. */
  close(): void {
    if (!this.isOpen) return;
    const handle = this.attach();
    this.isOpen = false;
    this.inbox.connect(undefined);
    handle.close(() => {
      this.isReferenced = false;
      this.#recipient.closed();
    });
  }

  #deliver(): void {
    const receive = (message: Message): void => this.#recipient.receive(message);
    for (let left = Math.max(this.inbox.size, LEAST_IN_TURN); this.isOpen; left--) {
      if (left === 0) {
        this.wake();
        return;
      }
      const message = this.#isReceiving ? this.inbox.take() : undefined;
      if (message === undefined) break;
      // Each is a callback of its own.
      dispatch(receive, [message], false);
    }
    if (this.inbox.isFinished) this.close();
  }
}
