// fs.watchFile(), which polls a file's status on the script's clock.
import * as native from "native:files";
import { EventEmitter } from "../../core/events/emitter.ts";
import { settings } from "../../core/internal/settings.ts";
import { validateFunction, validateInteger } from "../../core/internal/validate.ts";
import { Handle } from "../../core/io/handle.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import type { Timeout } from "../../core/timers/timeout.ts";
import paths from "../path.ts";
import { MAX_INT32, MAX_UINT32, type Options, pathText, toPath } from "./arguments.ts";
import { codeOf } from "./errors.ts";
import { statsFrom } from "./stats.ts";
import { call, runLater, runNow, type Steps } from "./tasks.ts";
import type { WatchHandle } from "./watch.ts";

const NO_FIGURES = new Float64Array(2 * native.mostFigures);
/** Where the figures have the device, mode, owners, inode, size and times. Reading a file is no change to it. */
const COMPARED = [0, 1, 3, 4, 7, 8, 12, 13, 14, 15, 16, 17];

/** The figures of a status, or the code of the error that there was in its place. */
type Reading = Float64Array | string;

function* readStatus(path: string): Steps<Reading> {
  try {
    return yield* call("stat", [path, true, true], (figures) => (figures as Float64Array).slice());
  } catch (error) {
    return codeOf(error) as string;
  }
}

function isSame(one: Reading | undefined, other: Reading): boolean {
  if (typeof one !== "object" || typeof other !== "object") return one === other;
  return COMPARED.every((index) => one[index] === other[index]);
}

class StatWatcher extends EventEmitter {
  readonly #path: string;
  readonly #intervalMs: number;
  readonly #bigint: unknown;
  #handle: WatchHandle | undefined;
  #timer: Timeout | undefined;
  #last: Reading | undefined;
  #lastFigures: Float64Array = NO_FIGURES;
  /**
   * Files have real times, and any number of virtual polls may fall within one tick of the kernel's clock. So on the
   * virtual clock a watch of the kernel's, under this key, tells of a change that leaves the status as it was.
   */
  #key = 0;
  #isTouched = false;
  /** Each call of watchFile() for the path has a say in whether it holds the loop. */
  #holders = 1;
  #users = 1;

  constructor(path: string, { interval = 5007, persistent = true, bigint }: Options) {
    super();
    validateInteger(interval, "interval", 0, MAX_UINT32);
    this.#path = path;
    this.#intervalMs = Math.min(interval, MAX_INT32);
    this.#bigint = bigint;
    // This throws only if the file is not granted.
    runNow(call("access", [path, 0]));
    this.#handle = new Handle(native.watchByPolling(path));
    this.#handle.on.changed = (key) => {
      if (key === this.#key) this.#isTouched = true;
    };
    if (!persistent) this.#handle.unref();
    // Taken now, so that a change in the very next line counts. A file that is missing is reported at once.
    const first = runNow(readStatus(path));
    if (typeof first === "string") {
      nextTick(() => this.#compare(first));
    } else {
      this.#remember(first);
      this.#wait();
    }
  }

  #wait(): void {
    const poll = (): void =>
      runLater(readStatus(this.#path), false, (_failed, reading) => this.#compare(reading as Reading));
    this.#timer = setBackgroundTimeout(poll, this.#intervalMs);
  }

  #remember(reading: Reading): void {
    this.#last = reading;
    if (typeof reading === "object") this.#lastFigures = reading;
    if (!settings.clockIsInjected || this.#handle === undefined) return;
    native.removeWatch(this.#handle.id, this.#key);
    // If this fails, polling still sees all that it sees on the real clock.
    native.addWatch(this.#handle.id, ++this.#key, this.#path);
    this.#isTouched = false;
  }

  #compare(reading: Reading): void {
    if (this.#handle === undefined) return;
    this.#wait();
    if (!this.#isTouched && isSame(this.#last, reading)) return;
    const previous = statsFrom(this.#lastFigures, this.#bigint);
    this.#remember(reading);
    this.emit("change", statsFrom(typeof reading === "object" ? reading : NO_FIGURES, this.#bigint), previous);
  }

  static addUser(watcher: StatWatcher): void {
    watcher.#users++;
    watcher.#holders++;
  }

  static removeUser(watcher: StatWatcher): void {
    watcher.#users--;
    watcher.unref();
  }

  stop(): void {
    if (this.#handle === undefined) return;
    this.#handle.close();
    this.#handle = undefined;
    if (this.#timer !== undefined) clearBackgroundTimeout(this.#timer);
    if (watchers.get(this.#path) === this) watchers.delete(this.#path);
    nextTick(() => this.emit("stop"));
  }

  ref(): this {
    if (this.#holders < this.#users && ++this.#holders === 1) this.#handle?.ref();
    return this;
  }

  unref(): this {
    if (this.#holders > 0 && --this.#holders === 0) this.#handle?.unref();
    return this;
  }
}

/** By absolute path. As in Node, later calls for a file share the first one's watcher, and its options. */
const watchers = new Map<string, StatWatcher>();

function toKey(path: unknown): string {
  return paths.resolve(pathText(toPath(path)));
}

export function watchFile(given: unknown, options: unknown, givenListener: unknown): StatWatcher {
  const path = toKey(given);
  const hasOptions = typeof options === "object" && options !== null;
  const listener = hasOptions ? givenListener : options;
  validateFunction(listener, "listener");
  let watcher = watchers.get(path);
  if (watcher === undefined) {
    watcher = new StatWatcher(path, hasOptions ? (options as Options) : {});
    watchers.set(path, watcher);
  } else {
    StatWatcher.addUser(watcher);
  }
  return watcher.on("change", listener);
}

export function unwatchFile(path: unknown, listener: unknown): void {
  const watcher = watchers.get(toKey(path));
  if (watcher === undefined) return;
  const before = watcher.listenerCount("change");
  if (typeof listener === "function") watcher.removeListener("change", listener as () => void);
  else watcher.removeAllListeners("change");
  const left = watcher.listenerCount("change");
  if (left === 0) watcher.stop();
  else if (left < before) StatWatcher.removeUser(watcher);
}
