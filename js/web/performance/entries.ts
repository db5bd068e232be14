// Marks and measures, as User Timing defines them.
import { codedError } from "../../core/internal/errors.ts";
import { validateNumber, validateObject } from "../../core/internal/validate.ts";
import { now } from "../../core/loop/clock.ts";
import defer * as cloning from "../structured-clone.ts";
import { customInspect, defineInterface, type InspectOptions, missingArguments, showFields } from "../webidl.ts";

export interface MarkOptions {
  startTime?: number;
  detail?: unknown;
}

interface Fields {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
  detail: unknown;
}

/** Only tickloop, which holds this, may make an entry other than a mark. */
export const permit = Symbol("permit");

export function validatePermit(given: unknown): void {
  if (given !== permit) throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

export function validateTimestamp(time: unknown, name: string): asserts time is number {
  validateNumber(time, name);
  if (time < 0) throw codedError(TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", `${time} is not a valid timestamp`);
}

export class PerformanceEntry {
  readonly #fields: Fields;

  constructor(given: unknown, fields: Fields) {
    validatePermit(given);
    const { detail = null } = fields;
    this.#fields = { ...fields, detail: detail === null ? null : cloning.structuredClone(detail) };
  }

  get name(): string {
    return this.#fields.name;
  }

  get entryType(): string {
    return this.#fields.entryType;
  }

  get startTime(): number {
    return this.#fields.startTime;
  }

  get duration(): number {
    return this.#fields.duration;
  }

  get detail(): unknown {
    return this.#fields.detail;
  }

  toJSON(): Fields {
    return { ...this.#fields };
  }

  [customInspect](_depth: number, options?: InspectOptions): string {
    return showFields(this, this.#fields, options);
  }
}

export class PerformanceMark extends PerformanceEntry {
  constructor(...args: [name: string, options?: MarkOptions | null]) {
    if ((args as unknown[]).length === 0) throw missingArguments("name");
    const options = args[1] ?? {};
    validateObject(options, "options");
    const startTime = options.startTime ?? now();
    validateTimestamp(startTime, "startTime");
    super(permit, { name: `${args[0]}`, entryType: "mark", startTime, duration: 0, detail: options.detail });
  }
}

export class PerformanceMeasure extends PerformanceEntry {}

defineInterface(PerformanceEntry, "PerformanceEntry");
defineInterface(PerformanceMark, "PerformanceMark");
defineInterface(PerformanceMeasure, "PerformanceMeasure");

/** The entries of that type and name, where either is given, in order of start. */
export function select(entries: PerformanceEntry[], type?: string, name?: string): PerformanceEntry[] {
  return entries
    .filter((entry) => (type === undefined || entry.entryType === type) && (name === undefined || entry.name === name))
    .sort((left, right) => left.startTime - right.startTime);
}
