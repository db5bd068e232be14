// Stream, the root of the classes, and what their definitions share.
import { EventEmitter } from "../../core/events/emitter.ts";
import {
  apply,
  defineProperty,
  getOwnPropertyDescriptor,
  ownKeys,
  setPrototypeOf,
} from "../../core/internal/primordials.ts";
import defer * as legacy from "./legacy.ts";
import defer * as signals from "./signal.ts";
import type { AnyStream, Destroyable, Stream as Instance, StreamClass, StreamOptions } from "./types.ts";

/** Members of a prototype, whose `this` is an instance. */
export type Members<Self> = ThisType<Self> & Partial<Self> & Record<PropertyKey, unknown>;

/** Like a class, but it can be called too: as `Parent.call(this)`, or without `new`. */
export function defineStreamClass<Self extends object>(
  name: string,
  Parent: { prototype: object },
  initialise: (stream: Self, options: StreamOptions | undefined) => void,
): StreamClass<Self> {
  const Class = function (this: unknown, options?: StreamOptions): Self | undefined {
    if (!(this instanceof Class)) return new Class(options);
    initialise(this, options);
    return undefined;
  } as unknown as StreamClass<Self>;
  defineProperty(Class, "name", { value: name });
  setPrototypeOf(Class, Parent);
  setPrototypeOf(Class.prototype, Parent.prototype);
  return Class;
}

/** As in Node, methods show in enumeration, by which libraries borrow them, and accessors do not. */
export function addMembers<Self>(Class: { prototype: Self }, members: Members<Self>): void {
  const keys = ownKeys(members);
  for (let index = 0; index < keys.length; index++) {
    const member = getOwnPropertyDescriptor(members, keys[index]) as PropertyDescriptor;
    member.enumerable = member.get === undefined;
    defineProperty(Class.prototype as object, keys[index], member);
  }
}

// Unlike its subclasses, it sets up whatever it is called on.
const Root = function (this: Instance, options?: StreamOptions): void {
  apply(EventEmitter, this, [options]);
} as StreamClass<Instance>;
defineProperty(Root, "name", { value: "Stream" });
setPrototypeOf(Root, EventEmitter);
setPrototypeOf(Root.prototype, EventEmitter.prototype);
export const Stream = Root;

addMembers(Stream, {
  pipe(destination, options) {
    legacy.pipeEvents(this, destination as AnyStream, options);
    return destination;
  },
});

/** The last step of setting up, once the stream has its states. */
export function applyCommonOptions(stream: Destroyable, options: StreamOptions | undefined): void {
  apply(EventEmitter, stream, [options]);
  if (!options) return;
  if (typeof options.destroy === "function") stream._destroy = options.destroy;
  if (typeof options.construct === "function") stream._construct = options.construct;
  if (options.signal) signals.addAbortSignal(options.signal, stream);
}
