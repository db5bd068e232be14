// Immediates: a first-in, first-out queue. The loop decides how much of it belongs to each turn.
import { counters, Counter } from "native:loop";
import { current } from "../async/current.ts";
import defer * as kept from "../async/kept.ts";
import { hooks } from "../diagnostics/hooks.ts";
import { apply, defineHidden, getPrototypeOf } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { type Callback, validateFunction } from "../internal/validate.ts";
import { checkpoint, mustYield } from "../loop/dispatch.ts";
import defer * as uncaught from "../process/uncaught.ts";
import defer * as ids from "./ids.ts";
import { census, checkRoomForTimer, keptArguments } from "./limits.ts";
import { FOREGROUND, HAS_CONTEXT, HAS_ID, HOLDS, REF } from "./table.ts";

const { DUE_IMMEDIATES, HOLDING_IMMEDIATES, QUEUED_IMMEDIATES } = Counter;

/** Shares the flags of a timer, in table.ts. */
const PENDING = 32;

export class Immediate {
  declare _onImmediate: Callback | undefined;
  declare _argv: unknown[] | undefined;
  declare _idleNext: Immediate | null;
  declare _flags: number;

  constructor(callback: Callback, args: unknown[] | undefined, flags: number) {
    this._onImmediate = callback;
    this._argv = args;
    this._idleNext = null;
    this._flags = flags;
  }

  get _destroyed(): boolean {
    return (this._flags & PENDING) === 0;
  }

  set _destroyed(destroyed: boolean) {
    if (destroyed) clearImmediate(this);
  }

  ref(): this {
    setRef(this, true);
    return this;
  }

  unref(): this {
    setRef(this, false);
    return this;
  }

  hasRef(): boolean {
    return (this._flags & REF) !== 0;
  }

  [Symbol.dispose](): void {
    clearImmediate(this);
  }
}

const immediatePrototype = Immediate.prototype;

if (settings.numericGlobalTimers) {
  defineHidden(immediatePrototype, Symbol.toPrimitive, function toPrimitive(this: Immediate): number {
    if ((this._flags & PENDING) !== 0) ids.rememberId(this);
    this._flags |= HAS_ID;
    return ids.idOf(this);
  });
}

// A cleared immediate stays in the queue, and is skipped when its turn comes.
let first: Immediate | null = null;
let last: Immediate | null = null;

function setRef(immediate: Immediate, wanted: boolean): void {
  const flags = immediate._flags;
  if ((flags & PENDING) === 0 || ((flags & REF) !== 0) === wanted) return;
  hooks.observer?.changingRef(immediate, wanted);
  immediate._flags = flags ^ REF;
  if (HOLDS === REF) counters[HOLDING_IMMEDIATES] += wanted ? 1 : -1;
}

/** Takes a pending immediate off the books, to be run or forgotten. */
function retire(immediate: Immediate): void {
  const flags = immediate._flags;
  if ((flags & HAS_ID) !== 0) ids.forgetId(immediate);
  immediate._flags = flags & ~(PENDING | REF);
  if ((flags & HOLDS) !== 0) counters[HOLDING_IMMEDIATES]--;
  census.active--;
}

export function startImmediate(callback: Callback, args: unknown[] | undefined, ref: boolean): Immediate {
  checkRoomForTimer();
  const immediate = new Immediate(callback, args, PENDING | FOREGROUND | (ref ? REF : 0));
  if (current.context) {
    kept.keepContext(immediate);
    immediate._flags |= HAS_CONTEXT;
  }
  hooks.observer?.queuing(immediate);
  if (last === null) first = immediate;
  else last._idleNext = immediate;
  last = immediate;
  census.active++;
  counters[QUEUED_IMMEDIATES]++;
  if ((immediate._flags & HOLDS) !== 0) counters[HOLDING_IMMEDIATES]++;
  return immediate;
}

export function setImmediate(callback: unknown, ...args: unknown[]): Immediate {
  validateFunction(callback, "callback");
  return startImmediate(callback, keptArguments(args), true);
}

export function clearImmediate(immediate: unknown): void {
  const found = typeof immediate === "object" ? immediate : ids.findById(immediate);
  if (!found || getPrototypeOf(found) !== immediatePrototype) return;
  const handle = found as Immediate;
  if ((handle._flags & PENDING) === 0) return;
  hooks.observer?.releasing(handle);
  retire(handle);
  handle._onImmediate = handle._argv = undefined;
}

function dequeue(): Immediate {
  const immediate = first as Immediate;
  first = immediate._idleNext;
  immediate._idleNext = null;
  if (first === null) last = null;
  counters[QUEUED_IMMEDIATES]--;
  return immediate;
}

function runCallback(immediate: Immediate): void {
  try {
    if (immediate._argv === undefined) (immediate._onImmediate as Callback)();
    else apply(immediate._onImmediate as Callback, immediate, immediate._argv);
  } catch (error) {
    uncaught.reportUncaught(error);
  }
}

export function runImmediates(): void {
  while (counters[DUE_IMMEDIATES] > 0) {
    counters[DUE_IMMEDIATES]--;
    const immediate = dequeue();
    if ((immediate._flags & PENDING) === 0) continue;
    hooks.observer?.calling(immediate);
    retire(immediate);
    current.context = (immediate._flags & HAS_CONTEXT) === 0 ? undefined : kept.contextOf(immediate);
    runCallback(immediate);
    immediate._onImmediate = immediate._argv = undefined;
    checkpoint();
    if (mustYield()) return;
  }
}

/** Calls `visit` for each immediate that is still to run, oldest first. */
export function forEachImmediate(visit: (immediate: Immediate) => void): void {
  for (let immediate = first; immediate !== null; immediate = immediate._idleNext) {
    if ((immediate._flags & PENDING) !== 0) visit(immediate);
  }
}
