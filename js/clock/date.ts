// Puts `Date` and Intl.DateTimeFormat on a simulated or manual clock. Never loaded under the real one.
import {
  apply,
  construct,
  defineHidden,
  defineProperty,
  floor,
  getOwnPropertyDescriptor,
  SafeWeakMap,
  uncurry,
} from "../internal/primordials.ts";
import { now, timeOrigin } from "../loop/clock.ts";

type Format = (date?: unknown) => string;

/** An injected clock's origin is a whole number, so adding it after rounding down loses nothing. */
function currentTime(): number {
  return timeOrigin + floor(now());
}

function replaceDate(): void {
  const dateToString = uncurry(Date.prototype.toString);
  const ClockDate: DateConstructor = new Proxy(Date, {
    __proto__: null,
    apply: (): string => dateToString(new Date(currentTime())),
    construct: (target: DateConstructor, args: unknown[], newTarget: DateConstructor): Date =>
      construct(target, args.length === 0 ? [currentTime()] : args, newTarget === ClockDate ? target : newTarget),
  } as ProxyHandler<DateConstructor>);
  const statics = { now: (): number => currentTime() };
  defineHidden(Date, "now", statics.now);
  defineHidden(Date.prototype, "constructor", ClockDate);
  defineHidden(globalThis, "Date", ClockDate);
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

export function putDatesOnClock(): void {
  replaceDate();
  replaceFormatDefaults();
}
