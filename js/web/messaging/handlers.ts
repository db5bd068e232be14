// Event handler attributes, such as `onmessage`.
import { ownListeners } from "../event-target.ts";
import type { Listener } from "../listeners.ts";

interface Handler {
  value: unknown;
  listener: Listener | undefined;
}

/** Defines `on` + type. A handler that replaces another keeps its place among the listeners. */
export function defineEventHandler(prototype: object, type: string): void {
  const handlers = new WeakMap<object, Handler>();
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get(this: object): unknown {
      ownListeners(this);
      return handlers.get(this)?.value ?? null;
    },
    set(this: object, value: unknown): void {
      const table = ownListeners(this);
      const handler = handlers.get(this) ?? { value, listener: undefined };
      handlers.set(this, handler);
      handler.value = value;
      if (typeof value === "function") {
        handler.listener ??= table.add(
          type,
          (event) => Reflect.apply(handler.value as () => unknown, this, [event]),
          0,
        );
      } else {
        handler.listener?.remove();
        handler.listener = undefined;
      }
    },
  });
}
