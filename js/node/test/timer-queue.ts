// Timers in the order in which they are due, as a binary heap in which each knows its place.

interface Timer {
  readonly id: number;
  /** It must not change while the timer is queued. */
  readonly runAt: number;
}

function isBefore(left: Timer, right: Timer): boolean {
  return (left.runAt - right.runAt || left.id - right.id) < 0;
}

export class TimerQueue<Item extends Timer> {
  readonly #heap: Item[] = [];
  /** By id. */
  readonly #places = new Map<unknown, number>();

  /** The first is the next to be due, and the rest are in no order. */
  get timers(): readonly Item[] {
    return this.#heap;
  }

  withId(id: unknown): Item | undefined {
    const place = this.#places.get(id);
    return place === undefined ? undefined : this.#heap[place];
  }

  add(timer: Item): void {
    this.#settle(timer, this.#heap.push(timer) - 1);
  }

  /** Returns whether it was queued. */
  remove(timer: Item): boolean {
    const place = this.#places.get(timer.id);
    if (place === undefined || this.#heap[place] !== timer) return false;
    this.#places.delete(timer.id);
    const last = this.#heap.pop() as Item;
    if (last !== timer) this.#settle(last, place);
    return true;
  }

  /** Puts the timer in a vacant place, or as far above or below it as the order needs. */
  #settle(timer: Item, vacancy: number): void {
    let place = vacancy;
    for (let next = this.#stepFrom(place, timer); next !== place; next = this.#stepFrom(place, timer)) {
      this.#put(this.#heap[next], place);
      place = next;
    }
    this.#put(timer, place);
  }

  #stepFrom(place: number, timer: Item): number {
    const heap = this.#heap;
    const parent = (place - 1) >> 1;
    if (place > 0 && isBefore(timer, heap[parent])) return parent;
    const left = 2 * place + 1;
    const child = left + 1 < heap.length && isBefore(heap[left + 1], heap[left]) ? left + 1 : left;
    return child < heap.length && isBefore(heap[child], timer) ? child : place;
  }

  #put(timer: Item, place: number): void {
    this.#heap[place] = timer;
    this.#places.set(timer.id, place);
  }
}
