// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
import { Event, type EventInit } from "./event.ts";
import { defineInterface, invalidThis, isObject, missingArguments, toDOMString, toUSVString } from "./webidl.ts";

export interface MessageEventInit extends EventInit {
  data?: unknown;
  origin?: string;
  lastEventId?: string;
  source?: object | null;
  ports?: Iterable<object>;
}

interface Message {
  data: unknown;
  origin: string;
  lastEventId: string;
  source: object | null;
  ports: readonly object[];
}

let messageOf: (receiver: unknown) => Message;

export class MessageEvent extends Event {
  readonly #message: Message;

  static {
    messageOf = (receiver) => {
      if (!isObject(receiver) || !(#message in receiver)) throw invalidThis("MessageEvent");
      return receiver.#message;
    };
  }

  constructor(type: string, options: MessageEventInit | null | undefined = undefined) {
    if (arguments.length === 0) throw missingArguments("type");
    super(type, options);
    const { data = null, origin = "", lastEventId = "", source = null, ports = [] } = options ?? {};
    this.#message = {
      data,
      origin: toUSVString(origin),
      lastEventId: toDOMString(lastEventId),
      source,
      ports: Object.freeze([...ports]),
    };
  }

  get data(): unknown {
    return messageOf(this).data;
  }

  get origin(): string {
    return messageOf(this).origin;
  }

  get lastEventId(): string {
    return messageOf(this).lastEventId;
  }

  get source(): object | null {
    return messageOf(this).source;
  }

  get ports(): readonly object[] {
    return messageOf(this).ports;
  }
}
defineInterface(MessageEvent, "MessageEvent");

/** Unlike the constructor, this leaves data that is undefined as it is. */
export function messageEventOf(data: unknown, ports: readonly object[]): MessageEvent {
  const event = new MessageEvent("message", { ports });
  messageOf(event).data = data;
  return event;
}
