// The entries that a script has recorded and not yet cleared.
import { codedError } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import { now } from "../../core/loop/clock.ts";
import defer * as exceptions from "../dom-exception.ts";
import {
  type MarkOptions,
  type PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  permit,
  select,
  validateTimestamp,
} from "./entries.ts";

/** A time, or the name of the mark that holds it. */
type Moment = number | string;

interface MeasureOptions {
  start?: Moment;
  end?: Moment;
  duration?: number;
  detail?: unknown;
}

/** The entries of one type. Finding or clearing those of one name does not visit the others. */
class Shelf {
  readonly #all = new Set<PerformanceEntry>();
  readonly #byName = new Map<string, PerformanceEntry[]>();

  add(entry: PerformanceEntry): void {
    this.#all.add(entry);
    const namesakes = this.#byName.get(entry.name);
    if (namesakes === undefined) this.#byName.set(entry.name, [entry]);
    else namesakes.push(entry);
  }

  find(name: string | undefined): PerformanceEntry[] {
    return name === undefined ? [...this.#all] : (this.#byName.get(name) ?? []);
  }

  clear(name: string | undefined): void {
    for (const entry of this.find(name)) {
      this.#all.delete(entry);
      this.#byName.delete(entry.name);
    }
  }
}

/** As in Node, entries that start together are listed in this order. */
const shelves = new Map(["mark", "measure", "resource"].map((type) => [type, new Shelf()]));
const latestMarks = new Map<string, number>();

/** Each is told of every new entry. */
export const watchers = new Set<(entry: PerformanceEntry) => void>();

function record(entry: PerformanceEntry, isKept = true): PerformanceEntry {
  if (isKept) shelves.get(entry.entryType)?.add(entry);
  for (const watcher of watchers) watcher(entry);
  return entry;
}

/** Nothing clears them unasked, so those beyond this many are only told to the watchers. */
export const resources = { most: 250, count: 0 };

export function recordResource(entry: PerformanceEntry): PerformanceEntry {
  const isKept = resources.count < resources.most;
  if (isKept) resources.count++;
  return record(entry, isKept);
}

export function mark(...args: [name: string, options?: MarkOptions]): PerformanceEntry {
  const entry = new PerformanceMark(...args);
  latestMarks.set(entry.name, entry.startTime);
  return record(entry);
}

function timeOf(moment: Moment | undefined): number | undefined {
  if (moment === undefined) return undefined;
  if (typeof moment === "number") {
    validateTimestamp(moment, "time");
    return moment;
  }
  const time = latestMarks.get(`${moment}`);
  if (time !== undefined) return time;
  throw new exceptions.DOMException(`The "${moment}" performance mark has not been set`, "SyntaxError");
}

function invalidOptions(message: string): Error {
  return codedError(TypeError, "ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", message);
}

function measureOptions(
  startOrOptions: Moment | MeasureOptions | undefined,
  endMark: Moment | undefined,
): MeasureOptions {
  if (typeof startOrOptions !== "object") return { start: startOrOptions, end: endMark };
  const { start, end, duration, detail } = startOrOptions ?? {};
  if (start === undefined && end === undefined) return { end: endMark, detail };
  if (endMark !== undefined) throw invalidOptions("endMark must not be specified");
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw invalidOptions("Must not have options.start, options.end, and options.duration specified");
  }
  return { start, end, duration, detail };
}

export function measure(name: string, startOrOptions?: Moment | MeasureOptions, endMark?: Moment): PerformanceEntry {
  validateString(name, "name");
  const options = measureOptions(startOrOptions, endMark);
  const length = timeOf(options.duration);
  const givenStart = timeOf(options.start);
  const end = timeOf(options.end) ?? (givenStart !== undefined && length !== undefined ? givenStart + length : now());
  const startTime = givenStart ?? (length === undefined ? 0 : end - length);
  const fields = { name, entryType: "measure", startTime, duration: end - startTime, detail: options.detail };
  return record(new PerformanceMeasure(permit, fields));
}

export function find(type?: string, name?: string): PerformanceEntry[] {
  const types = type === undefined ? [...shelves.keys()] : [type];
  return select(types.flatMap((each) => shelves.get(each)?.find(name) ?? []));
}

export function clear(type: "mark" | "measure" | "resource", name?: string): void {
  shelves.get(type)?.clear(name === undefined ? undefined : `${name}`);
  if (type === "resource") resources.count = find(type).length;
  if (type !== "mark") return;
  if (name === undefined) latestMarks.clear();
  else latestMarks.delete(`${name}`);
}
