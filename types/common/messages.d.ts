// Channels within one runtime.

declare class MessageEvent<Data = any> extends Event {
  constructor(type: string, options?: { data?: Data; origin?: string; lastEventId?: string; ports?: MessagePort[] });
  readonly data: Data;
  readonly origin: string;
  readonly lastEventId: string;
  readonly ports: readonly MessagePort[];
}

/** It holds the loop while it has a listener for messages. */
declare class MessagePort extends EventTarget {
  private constructor();
  onmessage: ((event: MessageEvent) => void) | null;
  postMessage(value: unknown, transfer?: (ArrayBuffer | MessagePort)[]): void;
  on(type: "message" | "close", listener: (value: any) => void): this;
  once(type: "message" | "close", listener: (value: any) => void): this;
  off(type: "message" | "close", listener: (value: any) => void): this;
  start(): void;
  close(): void;
  ref(): void;
  unref(): void;
  hasRef(): boolean;
}

declare class MessageChannel {
  readonly port1: MessagePort;
  readonly port2: MessagePort;
}

/** It holds the loop until it is closed. */
declare class BroadcastChannel extends EventTarget {
  constructor(name: string);
  readonly name: string;
  onmessage: ((event: MessageEvent) => void) | null;
  postMessage(message: unknown): void;
  close(): void;
  ref(): this;
  unref(): this;
}

declare module "node:worker_threads" {
  export import BroadcastChannel = globalThis.BroadcastChannel;
  export import MessageChannel = globalThis.MessageChannel;
  export import MessagePort = globalThis.MessagePort;
  export const isMainThread: true;
  export const parentPort: null;
  export const threadId: 0;
  export const workerData: null;
  export function receiveMessageOnPort(port: MessagePort | BroadcastChannel): { message: any } | undefined;
}
