// Puts `Date`, Temporal.Now, Intl.DateTimeFormat and Atomics.wait on a simulated or manual clock. Never loaded under the
// real one.
import { replaceStandard } from "../internal/originals.ts";
import { passTime } from "native:loop";
import {
  apply,
  construct,
  defineHidden,
  defineProperty,
  floor,
  getOwnPropertyDescriptor,
  isFiniteNumber,
  SafeWeakMap,
  uncurry,
} from "../internal/primordials.ts";
import { now, timeOrigin } from "../loop/clock.ts";

type Format = (date?: unknown) => string;

/** An injected clock's origin is a whole number, so adding it after rounding down loses nothing. */
function currentTime(): number {
  return timeOrigin + floor(now());
}

/** A bound function prints as native code, which is how libraries tell that nobody has faked the clock. */
function lookingNative(replacement: (...args: unknown[]) => unknown, name: string): object {
  const descriptor = { value: name };
  defineProperty(replacement, "name", descriptor);
  return Object.defineProperty(replacement.bind(undefined), "name", descriptor);
}

function replaceDate(): void {
  const dateToString = uncurry(Date.prototype.toString);
  function makeDate(...args: unknown[]): Date | string {
    const target: unknown = new.target;
    if (target === undefined) return dateToString(new Date(currentTime()));
    return construct(Date, args.length === 0 ? [currentTime()] : args, target === makeDate ? Date : new.target);
  }
  makeDate.prototype = Date.prototype;
  const statics = { now: (): number => currentTime() };
  replaceStandard(Date, "now", lookingNative(statics.now, "now"));

  const ClockDate = lookingNative(makeDate, "Date");
  Object.defineProperties(ClockDate, Object.getOwnPropertyDescriptors(Date));
  defineHidden(Date.prototype, "constructor", ClockDate);
  replaceStandard(globalThis, "Date", ClockDate);
}

/** Nothing can notify a waiting script, which has one thread, so a wait with a time-out is a sleep. */
function replaceBlockingWait(): void {
  const { wait } = Atomics;
  const methods = {
    wait(array: Int32Array, index: number, value: number, timeout: number): string {
      const result = wait(array, index, value, 0);
      const millis = +timeout;
      if (result === "not-equal" || millis <= 0) return result;
      return isFiniteNumber(millis) && passTime(millis) ? result : wait(array, index, value, millis);
    },
  };
  defineHidden(Atomics, "wait", methods.wait);
}

function orNow(date: unknown): unknown {
  return date === undefined ? currentTime() : date;
}

function replaceFormatDefaults(): void {
  const prototype = Intl.DateTimeFormat.prototype;
  const { formatToParts } = prototype;
  const boundFormat = getOwnPropertyDescriptor(prototype, "format")?.get as () => Format;
  const wrappers = new SafeWeakMap<Format, Format>();
  const replacements = {
    get format(): Format {
      const format: Format = apply(boundFormat, this, []);
      if (!wrappers.has(format)) wrappers.set(format, (date) => format(orNow(date)));
      return wrappers.get(format) as Format;
    },
    formatToParts(date?: unknown): Intl.DateTimeFormatPart[] {
      return apply(formatToParts, this, [orNow(date)]);
    },
  };
  defineProperty(prototype, "format", { get: getOwnPropertyDescriptor(replacements, "format")?.get });
  defineHidden(prototype, "formatToParts", replacements.formatToParts);
}

/** JavaScriptCore has `Temporal` from version 2.54. */
function replaceTemporalNow(): void {
  const { Temporal: temporal } = globalThis as Partial<typeof globalThis>;
  if (temporal === undefined) return;
  const { Instant, Now } = temporal;
  const { timeZoneId } = Now;
  const instant = (): Temporal.Instant => Instant.fromEpochMilliseconds(currentTime());
  const zoned = (zone: Temporal.TimeZoneLike = timeZoneId()): Temporal.ZonedDateTime =>
    instant().toZonedDateTimeISO(zone);
  defineHidden(Now, "instant", instant);
  defineHidden(Now, "zonedDateTimeISO", zoned);
  defineHidden(Now, "plainDateTimeISO", (zone?: Temporal.TimeZoneLike) => zoned(zone).toPlainDateTime());
  defineHidden(Now, "plainDateISO", (zone?: Temporal.TimeZoneLike) => zoned(zone).toPlainDate());
  defineHidden(Now, "plainTimeISO", (zone?: Temporal.TimeZoneLike) => zoned(zone).toPlainTime());
}

export function putDatesOnClock(): void {
  replaceDate();
  replaceFormatDefaults();
  replaceTemporalNow();
  replaceBlockingWait();
}
