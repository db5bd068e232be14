// Tells the recorder in src/diagnostics about each timer, handle and callback.
import * as recorder from "native:diagnostics";
import { deadlineOf, AT_DEADLINE, loopTime } from "native:loop";
import { newList, SafeWeakMap, sortList } from "../internal/primordials.ts";
import { Stamp } from "../internal/stamp.ts";
import { forEachImmediate, type Immediate } from "../timers/immediate.ts";
import { FINISHING, FOREGROUND, forEachTimer, HOLDS, REF, type Timer } from "../timers/table.ts";
import { wholeDelay } from "../timers/timeout.ts";
import { awaitHooks, hooks, type Observer, type Work } from "./hooks.ts";
import { forgetEntries, placeOf, UNKNOWN_PLACE, watchImport } from "./places.ts";
import defer * as notes from "./request-notes.ts";
import { awaitObserver } from "./waits.ts";

const { Flag, Kind } = recorder;

const NO_ID = 0;
let lastId = NO_ID;

/** What is known of a timer or an immediate. It outlasts the recorder's copy, since refresh() revives a timer that fired. */
class History {
  readonly id = ++lastId;
  readonly place: number;
  unrefPlace: number;
  kind = Kind.TIMEOUT;
  delay = 0;
  repeats = false;
  fired = 0;
  isSignal = false;
  hasListener = false;

  /** Work that starts out unref'd was unref'd where it was made. */
  constructor(work: Work, place: number) {
    this.place = place;
    this.unrefPlace = (work._flags & REF) === 0 ? place : UNKNOWN_PLACE;
  }
}

/** Keeps a history on the handle itself, where no script can see it, for a fraction of a WeakMap's cost. */
class Stamped extends Stamp {
  readonly #history: History;

  constructor(work: Work, history: History) {
    super(work);
    this.#history = history;
  }

  static historyOf(work: Work): History | undefined {
    return #history in work ? work.#history : undefined;
  }
}

const { historyOf } = Stamped;

/** The id by which the recorder knows it. */
export function recordedIdOf(work: Work): number {
  return historyOf(work)?.id ?? NO_ID;
}

function stamp(work: Work, place: number): History {
  const history = new History(work, place);
  new Stamped(work, history);
  return history;
}

/** `flags` are those of timers/table.ts. Only work that is being armed has a deadline. */
function describe(history: History, flags: number, deadline?: number): void {
  const { id, kind, place, unrefPlace, fired, delay } = history;
  const isAwaited = (flags & FOREGROUND) !== 0 || history.hasListener;
  const described =
    ((flags & REF) !== 0 ? Flag.HAS_REF : 0) |
    ((flags & HOLDS) !== 0 ? Flag.HOLDS_LOOP : 0) |
    (isAwaited ? 0 : Flag.BACKGROUND) |
    (history.isSignal ? Flag.IS_SIGNAL : 0) |
    (history.repeats ? Flag.REPEATS : 0);
  recorder.describeTimer(id, kind, described, place, unrefPlace, fired, delay, deadline);
}

function announceTimer(timer: Timer, history: History, delay: number, time: number): void {
  // A timer that is armed for a deadline is one beat of every().
  const isBeat = delay === AT_DEADLINE;
  history.repeats = !!timer._repeat;
  history.kind = history.repeats || isBeat ? Kind.INTERVAL : Kind.TIMEOUT;
  history.delay = isBeat ? timer._idleTimeout : delay;
  describe(history, timer._flags, time + delay);
}

function announceImmediate(immediate: Immediate, history: History): void {
  history.kind = Kind.IMMEDIATE;
  describe(history, immediate._flags, loopTime());
}

const signalTimers = new SafeWeakMap<object, Timer>();

const observer: Observer = {
  arming(timer, delay, time) {
    announceTimer(timer, historyOf(timer) ?? stamp(timer, placeOf(observer.arming)), delay, time);
  },

  queuing(immediate) {
    announceImmediate(immediate, stamp(immediate, placeOf(observer.queuing)));
  },

  changingRef(work, hasRef) {
    const history = historyOf(work);
    if (history === undefined) return;
    if (!hasRef) history.unrefPlace = placeOf(observer.changingRef);
    describe(history, work._flags ^ REF);
  },

  releasing(work) {
    recorder.releaseTimer(historyOf(work)?.id ?? NO_ID);
  },

  calling(work) {
    const history = work === undefined ? undefined : historyOf(work);
    if (history !== undefined) history.fired++;
    forgetEntries();
    recorder.beginCallback(history?.id ?? NO_ID);
  },

  settled() {
    recorder.endCallback();
  },

  signalTimed(source, timer) {
    signalTimers.set(source, timer);
    (historyOf(timer) as History).isSignal = true;
    observer.signalHeard(source, false);
  },

  signalHeard(source, hasListener) {
    const timer = signalTimers.get(source);
    if (timer === undefined) return;
    const history = historyOf(timer) as History;
    history.hasListener = hasListener;
    describe(history, timer._flags);
  },

  watchImport,

  placeOfCaller: () => placeOf(observer.placeOfCaller),
  handleOpened: (id, place) => recorder.openHandle(id, place ?? placeOf(observer.handleOpened)),
  handleUnrefed: (id) => recorder.unrefHandle(id, placeOf(observer.handleUnrefed)),
  requestMade: (method, url) => new notes.RecordedRequest(method, url, placeOf(observer.requestMade)),

  exiting: () => recorder.noteExit(placeOf(observer.exiting)),
};

/** Tells the recorder of what was armed while nothing was listening, which has no site. The order is by last arming. */
export function announcePending(): void {
  const armed = newList<{ timer: Timer; delay: number; start: number }>();
  forEachTimer((timer) => {
    if ((timer._flags & FINISHING) !== 0) return;
    const delay = wholeDelay(timer._idleTimeout);
    armed[armed.length] = { timer, delay, start: deadlineOf(timer._slot) - delay };
  });
  sortList(armed, (left, right) => left.start - right.start);
  for (let index = 0; index < armed.length; index++) {
    const { timer, delay, start } = armed[index];
    announceTimer(timer, historyOf(timer) ?? stamp(timer, UNKNOWN_PLACE), delay, start);
  }
  forEachImmediate((immediate) =>
    announceImmediate(immediate, historyOf(immediate) ?? stamp(immediate, UNKNOWN_PLACE)),
  );
}

export function record(): void {
  if (hooks.observer !== undefined) return;
  announcePending();
  // Loads what reads stacks now, and not between the first timer's start and the second's.
  placeOf(record);
  recorder.startRecording();
  hooks.observer = observer;
  awaitHooks.observer = awaitObserver;
}
