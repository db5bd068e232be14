// PerformanceObserver. As in Node, new entries are delivered together from an immediate.
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { isArray } from "../../core/internal/primordials.ts";
import { validateFunction, validateObject } from "../../core/internal/validate.ts";
import { setImmediate } from "../../core/timers/immediate.ts";
import { defineInterface, missingArguments } from "../webidl.ts";
import { type PerformanceEntry, permit, select, validatePermit } from "./entries.ts";
import { find, watchers } from "./timeline.ts";

type ObserverCallback = (list: PerformanceObserverEntryList, observer: PerformanceObserver) => void;

const ENTRY_TYPES = Object.freeze(["mark", "measure", "resource"]);

export class PerformanceObserverEntryList {
  readonly #entries: PerformanceEntry[];

  constructor(given: unknown, entries: PerformanceEntry[]) {
    validatePermit(given);
    this.#entries = entries;
  }

  getEntries(): PerformanceEntry[] {
    return select(this.#entries);
  }

  getEntriesByType(type: string): PerformanceEntry[] {
    return select(this.#entries, `${type}`);
  }

  getEntriesByName(name: string, type?: string): PerformanceEntry[] {
    return select(this.#entries, type, `${name}`);
  }
}

export class PerformanceObserver {
  readonly #callback: ObserverCallback;
  #types: string[] = [];
  #undelivered: PerformanceEntry[] = [];

  readonly #watcher = (entry: PerformanceEntry): void => {
    if (!this.#types.includes(entry.entryType)) return;
    if (this.#undelivered.push(entry) === 1) setImmediate(() => this.#deliver());
  };

  constructor(callback: ObserverCallback) {
    validateFunction(callback, "callback");
    this.#callback = callback;
  }

  static get supportedEntryTypes(): readonly string[] {
    return ENTRY_TYPES;
  }

  /** `entryTypes` replaces the types that are observed, and `type` adds one. */
  observe(options: { entryTypes?: string[]; type?: string; buffered?: boolean } = {}): void {
    validateObject(options, "options");
    const { entryTypes, type, buffered } = options;
    if (type !== undefined) {
      if (entryTypes !== undefined)
        throw invalidArgValue("options.entryTypes", entryTypes, "can not be set with options.type together");
      this.#types.push(type);
      if (buffered) find(type).forEach(this.#watcher);
    } else {
      if (entryTypes === undefined) throw missingArguments("options.entryTypes", "options.type");
      if (!isArray(entryTypes)) throw invalidArgType("options.entryTypes", "an instance of Array", entryTypes);
      this.#types = [...entryTypes];
    }
    watchers.add(this.#watcher);
  }

  disconnect(): void {
    watchers.delete(this.#watcher);
    this.#types = [];
    this.#undelivered = [];
  }

  takeRecords(): PerformanceEntry[] {
    return this.#undelivered.splice(0);
  }

  #deliver(): void {
    const entries = this.#undelivered.splice(0);
    if (entries.length > 0) this.#callback(new PerformanceObserverEntryList(permit, entries), this);
  }
}

defineInterface(PerformanceObserver, "PerformanceObserver");
defineInterface(PerformanceObserverEntryList, "PerformanceObserverEntryList");
