// The words for each way in which a run would have hung, or passed when it should not have.
import { formatDuration } from "native:testing";
import { awaitsWhere } from "../../core/async/waiting.ts";
import { packageOf } from "../../core/diagnostics/sites.ts";
import { currentFrames } from "../../core/errors/stack.ts";
import { type Clue, INTERRUPTED, type Place, type Problem } from "./events.ts";
import { Failure } from "./failure.ts";
import { runningClocks } from "./mock/clock.ts";
import { ownerIn } from "./owner.ts";
import { pendingWork, type Position, type Work } from "./pending.ts";
import { describeThrown, placeOf } from "./problems.ts";
import { activeSteps, type Step } from "./step.ts";

const MOST_PLACES = 5;
const MOST_PENDING = 10;
const MOST_FRAMES = 10;

const REMEDIES: Record<string, string | undefined> = {
  timeout: "Clear it",
  interval: "Clear it",
  immediate: "Stop what queues it",
  "child-process": "End it",
  request: "Finish or abort it",
};

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

function placesOf({ site, source, packageSite, callers }: Work): Place[] {
  const at = (position: Position, text: string | null): Place => ({ ...position, source: text ?? "" });
  const first = site ? [at(site, source)] : packageSite ? [at(packageSite, "")] : [];
  return [...first, ...callers.map((caller) => at(caller.site, caller.source))];
}

/** As in "an interval of 5 s" or "3 sockets (127.0.0.1:80)". */
function nameOf(work: Work, count = 1): string {
  const kind = work.kind.replaceAll("-", " ");
  const plural = `${count} ${kind}${kind.endsWith("s") ? "es" : "s"}`;
  const noun = count > 1 ? plural : `${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
  const label = work.label === null ? "" : ` (${work.label}${count > 1 ? " and the like" : ""})`;
  const delay = work.delayMs === null ? "" : ` of ${formatDuration(work.delayMs)}`;
  return noun + label + delay + (work.package === null ? "" : `, made by ${work.package}`);
}

/** Work of one kind, from one line, for one step. A child process stands for its pipes. */
function groupsOf(pending: Work[]): Work[][] {
  const keyOf = (work: Work, kind: string) => JSON.stringify([kind, placesOf(work), work.owner?.title]);
  const groups = Map.groupBy(pending, (work) => keyOf(work, work.kind));
  for (const work of pending) {
    if (work.kind === "child-process") groups.delete(keyOf(work, "socket"));
  }
  return [...groups.values()];
}

/** The commonest cause of a hang under mock.timers. */
function mockedTimerAdvice(): string | undefined {
  const count = [...runningClocks].reduce((sum, clock) => sum + clock.armedCount, 0);
  if (count === 0) return undefined;
  const timers = count === 1 ? "1 timer, which fires" : `${count} timers, which fire`;
  return `mock.timers holds ${timers} only on tick() or runAll(). Under --clock virtual, time moves by itself.`;
}

function waitingClues(belongs: (owner: Step | undefined) => boolean): Clue[] {
  const sites = new Set(awaitsWhere((context) => belongs(ownerIn(context))));
  const places = [...sites].slice(0, MOST_PLACES).map(placeOf);
  return places.length === 0 ? [] : [{ text: "It was waiting at", places }];
}

function waitingCluesOf(step: Step): Clue[] {
  const found = waitingClues((owner) => owner === step || (!!owner?.isActive && owner.test.isWithin(step.test)));
  if (found.length > 0) return found;
  const takesCallback = step.callable.body.length === 2;
  const text = takesCallback ? "It had not called its callback" : "It was waiting for the promise that it returned";
  return [{ text, places: [] }];
}

/** A socket's own timers say nothing that the socket does not. */
function pendingClues(): Clue[] {
  const groups = groupsOf(pendingWork().filter((work) => !work.background || work.label !== null));
  const listed = groups.slice(0, MOST_PENDING).map((group) => {
    const [work] = group;
    const text = `Pending: ${nameOf(work, group.length)}${work.holdsLoop ? "" : ", which does not hold the loop"}`;
    return { text, places: placesOf(work) };
  });
  const more = groups.length - listed.length;
  return more > 0 ? [...listed, { text: `Pending: work from ${more} more lines`, places: [] }] : listed;
}

export function timedOut(step: Step, limit: string): Failure {
  const message = `${step.hook === undefined ? "test" : `${step.hook} hook`} timed out after ${limit}`;
  const type = step.hook === undefined ? "testTimeoutFailure" : "hookFailed";
  const clues = [...waitingCluesOf(step), ...pendingClues()];
  return new Failure({ type, message, clues, advice: mockedTimerAdvice() });
}

export function interrupted(): Problem {
  const step = [...activeSteps].at(-1);
  const waits = step === undefined ? waitingClues((owner) => !owner) : waitingCluesOf(step);
  return {
    type: "interrupted",
    message: INTERRUPTED,
    clues: [...waits, ...pendingClues()],
    advice: mockedTimerAdvice(),
  };
}

export function suiteTimedOut(limit: number, belongs: (owner: Step | undefined) => boolean): Failure {
  const clues = [...waitingClues(belongs), ...pendingClues()];
  return new Failure({ type: "testTimeoutFailure", message: `test timed out after ${limit}ms`, clues });
}

export function neverFinishes(step: Step): Failure {
  const { timeout = Number.POSITIVE_INFINITY } = step.callable;
  const subject = step.hook === undefined ? "It" : `Its ${step.hook} hook`;
  const fate = Number.isFinite(timeout) ? ` It would have timed out after ${timeout}ms.` : "";
  return new Failure({
    type: "testNeverFinishes",
    message: `${subject} can never finish: it waits, and nothing is pending that could wake it.${fate}`,
    clues: waitingCluesOf(step),
    advice:
      mockedTimerAdvice() ??
      "Look for an event that came before its listener, or a path on which nothing settles the promise.",
  });
}

export function reliedOnDropped(step: Step, timer: Work): Problem {
  return {
    type: "droppedTimer",
    message: `${capitalised(step.title)} finished only because an unref'd timer fired: ${nameOf(timer)}`,
    frames: placesOf(timer),
    advice:
      "Nothing but the runner held the loop, so production would have exited there. If it must fire, keep it ref'd.",
  };
}

export interface Leak {
  readonly problem: Problem;
  readonly isExempt: boolean;
}

function fateInNode({ kind }: Work): string {
  const endsByItself = kind === "timeout" || kind === "child-process" || kind === "request";
  return endsByItself ? "Node would have gone on waiting for it" : "Node would not have ended";
}

export function leaks(): Leak[] {
  return groupsOf(pendingWork().filter((work) => work.holdsLoop)).map((group) => {
    const [work] = group;
    const owner = capitalised(work.owner?.title ?? "the file's own code");
    // A framework hands its server to the user.
    const isUsers = work.package === null || work.kind === "server";
    const remedy = isUsers ? (REMEDIES[work.kind] ?? "Close it") : `Stop what ${work.package} is doing`;
    const problem = {
      type: "leak",
      message: `${owner} leaked ${nameOf(work, group.length)}`,
      frames: placesOf(work),
      advice: `${fateInNode(work)}. ${remedy} in ${work.owner?.hook || !work.owner ? "after()" : "t.after()"}.`,
    };
    return { problem, isExempt: work.exempt };
  });
}

/** For the file's own code, outside any test. */
export function unfinishedFile(message: string): Problem {
  return { type: "fileUnfinished", message, clues: [...waitingClues((owner) => !owner), ...pendingClues()] };
}

/** Call it while the call that exits is on the stack. */
export function exitedEarly(status: number): Problem {
  const frames = currentFrames(exitedEarly, MOST_FRAMES).map(placeOf);
  return { type: "exitedEarly", message: `The script exited with status ${status} before its tests were over`, frames };
}

export function strayError(error: unknown, owner: Step | undefined, origin: string): Problem {
  const problem = describeThrown(origin, error);
  const what = origin === "unhandledRejection" ? "This unhandled rejection" : "This uncaught error";
  if (owner === undefined) return { ...problem, clues: [{ text: `${what} came from outside any test`, places: [] }] };
  const place = owner.test.location;
  const places = place === undefined || packageOf(place.file) !== "" ? [] : [place];
  const text = `${what} came from work that ${owner.title} began, after that had ended`;
  return { ...problem, clues: [{ text, places }], advice: "Have it wait for that work, or cancel it." };
}
