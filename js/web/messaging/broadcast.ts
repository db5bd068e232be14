// BroadcastChannel, within one runtime.
import { DOMException } from "../dom-exception.ts";
import { EventTarget } from "../event-target.ts";
import { cloneWithTransfer } from "../structured-clone.ts";
import { customInspect, defineInterface, type InspectOptions, missingArguments, showFields } from "../webidl.ts";
import { defineEventHandler } from "./handlers.ts";
import { Connection, Inbox } from "./inbox.ts";
import { connections, fireMessage } from "./port.ts";

const groups = new Map<string, Set<Inbox>>();

/** It receives, and holds the loop, from the start. */
export class BroadcastChannel extends EventTarget {
  readonly #name: string;
  readonly #connection: Connection;

  constructor(...args: [name?: unknown]) {
    if (args.length === 0) throw missingArguments("name");
    super();
    this.#name = `${args[0]}`;
    const inbox = new Inbox();
    inbox.peers = groups.get(this.#name) ?? new Set();
    groups.set(this.#name, inbox.peers.add(inbox));
    this.#connection = new Connection(
      inbox,
      { receive: (message) => fireMessage(this, message), closed() {} },
      this.#name,
    );
    connections.set(this, this.#connection);
    this.#connection.setReferenced(true);
    this.#connection.setReceiving(true);
  }

  get name(): string {
    return this.#name;
  }

  postMessage(...args: [message?: unknown]): void {
    const { inbox, isOpen } = this.#connection;
    if (args.length === 0) throw missingArguments("message");
    if (!isOpen) throw new DOMException("BroadcastChannel is closed.", "InvalidStateError");
    // The script's getters run once, and each receiver gets a copy of its own.
    const { data } = cloneWithTransfer(args[0], []);
    for (const peer of inbox.peers) {
      if (peer !== inbox) peer.put(cloneWithTransfer(data, []));
    }
  }

  close(): void {
    const { inbox, isOpen } = this.#connection;
    if (!isOpen) return;
    this.#connection.close();
    inbox.peers.delete(inbox);
    if (inbox.peers.size === 0) groups.delete(this.#name);
  }

  ref(): this {
    this.#connection.setReferenced(true);
    return this;
  }

  unref(): this {
    this.#connection.setReferenced(false);
    return this;
  }

  override [customInspect](depth: number, options?: InspectOptions): string | this {
    const fields = { name: this.#name, active: this.#connection.isOpen };
    return depth < 0 ? "BroadcastChannel" : showFields(this, fields, options);
  }
}
defineInterface(BroadcastChannel, "BroadcastChannel");
defineEventHandler(BroadcastChannel.prototype, "message");
defineEventHandler(BroadcastChannel.prototype, "messageerror");
