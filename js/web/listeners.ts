// The listeners of one EventTarget: a linked list for each event type, so that whoever holds a Listener removes it in
// constant time. Most targets are abort signals, which only ever see one type, so the first list needs no map.
import defer * as problems from "../core/events/problems.ts";
import { SafeMap, weakRefDeref } from "../core/internal/primordials.ts";
import defer * as collection from "./collection.ts";
import type { Removable } from "./collection.ts";

export type ListenerFunction = (event: never) => unknown;
export type ListenerCallback = ListenerFunction | { handleEvent?: unknown };

export const CAPTURE = 1;
export const ONCE = 2;
export const PASSIVE = 4;
/** Runs even after stopImmediatePropagation(). */
export const UNSTOPPABLE = 8;
/** Takes no event, so none is made for its sake. */
export const BLIND = 16;
/** Does not keep its callback alive, and goes when that is collected. */
export const WEAK = 32;

export class Listener implements Removable {
  /** Undefined once removed. */
  list: ListenerList | undefined;
  previous: Listener | undefined;
  next: Listener | undefined = undefined;
  readonly flags: number;
  /** The subscription of the `signal` option, which ends with this listener. */
  companion: Removable | undefined = undefined;
  readonly #held: ListenerCallback | WeakRef<ListenerCallback>;

  constructor(list: ListenerList, callback: ListenerCallback, flags: number) {
    this.list = list;
    this.previous = list.last;
    this.flags = flags;
    this.#held = flags & WEAK ? new WeakRef(callback) : callback;
  }

  get callback(): ListenerCallback | undefined {
    return this.flags & WEAK ? weakRefDeref(this.#held as WeakRef<ListenerCallback>) : (this.#held as ListenerCallback);
  }

  remove(): void {
    const { list, previous, next } = this;
    if (list === undefined) return;
    if (previous === undefined) list.first = next;
    else previous.next = next;
    if (next === undefined) list.last = previous;
    else next.previous = previous;
    this.list = this.previous = this.next = undefined;
    if (--list.size === 0) list.table.emptied(list);
    this.companion?.remove();
  }
}

export class ListenerList {
  readonly table: ListenerTable;
  readonly type: string;
  first: Listener | undefined = undefined;
  last: Listener | undefined = undefined;
  size = 0;

  constructor(table: ListenerTable, type: string) {
    this.table = table;
    this.type = type;
  }

  /** A copy, so that it can be walked while listeners come and go. */
  snapshot(): Listener[] {
    const listeners: Listener[] = [];
    for (let listener = this.first; listener !== undefined; listener = listener.next) {
      listeners[listeners.length] = listener;
    }
    return listeners;
  }
}

/** Told when an event type gains its first listener or loses its last. */
export interface ListenerWatcher {
  listenedTo(type: string, listened: boolean): void;
}

export class ListenerTable {
  readonly target: object;
  /** Zero for no limit. */
  maxListeners: number;
  warned = false;
  watcher: ListenerWatcher | undefined = undefined;
  #firstList: ListenerList | undefined = undefined;
  #otherLists: SafeMap<string, ListenerList> | undefined = undefined;

  constructor(target: object, maxListeners: number) {
    this.target = target;
    this.maxListeners = maxListeners;
  }

  /** Undefined if the type has no listeners. */
  listOf(type: string): ListenerList | undefined {
    const list = this.#firstList;
    return list !== undefined && list.type === type ? list : this.#otherLists?.get(type);
  }

  /** Those that have listeners. */
  types(): string[] {
    const others = [...(this.#otherLists?.keys() ?? [])];
    return this.#firstList === undefined ? others : [this.#firstList.type, ...others];
  }

  find(type: string, callback: ListenerCallback, flags: number): Listener | undefined {
    for (let listener = this.listOf(type)?.first; listener !== undefined; listener = listener.next) {
      if (listener.callback === callback && (listener.flags & CAPTURE) === (flags & CAPTURE)) return listener;
    }
    return undefined;
  }

  callbacks(type: string): ListenerCallback[] {
    const callbacks: ListenerCallback[] = [];
    for (let listener = this.listOf(type)?.first; listener !== undefined; listener = listener.next) {
      const { callback } = listener;
      if (callback !== undefined) callbacks[callbacks.length] = callback;
    }
    return callbacks;
  }

  /** Appends in constant time, without looking for a duplicate. */
  add(type: string, callback: ListenerCallback, flags: number): Listener {
    const list = this.listOf(type) ?? this.#newList(type);
    const listener = new Listener(list, callback, flags);
    if (list.last === undefined) list.first = listener;
    else list.last.next = listener;
    list.last = listener;
    list.size++;

    if (flags & WEAK) collection.removeWhenCollected(callback, listener);
    if (this.maxListeners > 0 && list.size > this.maxListeners && !this.warned) {
      this.warned = true;
      problems.warnOfLeak(this.target, type, list.size, this.maxListeners, true);
    }
    return listener;
  }

  #newList(type: string): ListenerList {
    const list = new ListenerList(this, type);
    if (this.#firstList === undefined) {
      this.#firstList = list;
    } else {
      this.#otherLists ??= new SafeMap();
      this.#otherLists.set(type, list);
    }
    this.watcher?.listenedTo(type, true);
    return list;
  }

  emptied(list: ListenerList): void {
    if (list === this.#firstList) this.#firstList = undefined;
    else this.#otherLists?.delete(list.type);
    this.watcher?.listenedTo(list.type, false);
  }
}
