// One worker process, which runs one file at a time. cli/test_worker.cpp is the other end, and has the protocol.
import { argv, execArgv } from "native:process";
import { kill } from "native:signals";
import { timeout } from "native:testing";
import type { EventEmitter } from "../../core/events/emitter.ts";
import { MAX_DELAY } from "../../core/timers/delay.ts";
import { setTimeout, type Timeout } from "../../core/timers/timeout.ts";
import children from "../../node/child_process.ts";
import process from "../../node/process.ts";
import { INTERRUPTED, type Problem, type TestEvent, type WorkerEvent } from "../../node/test/events.ts";

export interface Listener {
  event(event: TestEvent): void;
  /** Whole lines, without the last line end. */
  output(text: string): void;
}

interface Child extends EventEmitter {
  readonly pid: number | undefined;
  readonly stdin: EventEmitter & { write(text: string): void; end(): void };
  readonly stdout: EventEmitter & { setEncoding(name: string): void; destroy(): void };
}

const SIGKILL = 9;
/** How long past its deadline a worker gets to say so itself. */
const PATIENCE_MS = 2000;
/** The same for its first word, on a busy machine. */
const STARTING_MS = 30_000;
/** And to say where it was when it was interrupted. */
const INTERRUPTING_MS = 2000;
/** How long to go on reading from a dead worker's pipe, which a process that it started may hold open. */
const LAST_WORDS_MS = 250;
/** A longer line is cut into several. */
const LONGEST_LINE = 1 << 20;

export class Worker {
  /** Resolves once the process has gone. */
  readonly gone: Promise<void>;
  /** Whether it can take another file. */
  isUsable = true;
  readonly #child: Child;
  readonly #mark: string;
  #unread = "";
  #wasKilled = false;
  #wasInterrupted = false;
  #job: { listener: Listener; end(status: number): void } | undefined;
  #backstop: Timeout | undefined;

  /** It leads a process group, so Ctrl-C reaches the command alone, and what a test starts can be ended with it. */
  constructor(id: number) {
    const env = { ...process.env, NODE_TEST_CONTEXT: "child-v8", NODE_TEST_WORKER_ID: `${id}` };
    const options = { env, detached: true, stdio: ["pipe", "pipe", "inherit"] };
    const child = children.spawn(argv[0], ["--test-worker", ...execArgv], options) as unknown as Child;
    this.#child = child;
    this.#mark = `\0tickloop ${child.pid} `;
    child.stdin?.on("error", () => {});
    child.stdout?.setEncoding("utf8");
    child.stdout?.on("data", (text) => this.#read(text as string));
    child.on("error", (error) => this.#abort("workerFailed", `The worker failed: ${(error as Error).message}`));
    child.on("exit", () => {
      this.kill();
      setTimeout(() => child.stdout.destroy(), LAST_WORDS_MS).unref();
    });
    this.gone = new Promise((resolve) => {
      child.on("close", (status, signal) => resolve(this.#died(status as number | null, signal as string | null)));
    });
  }

  /** Resolves with the file's exit status. `tag` goes into the names of its traces. */
  run(file: string, tag: string, listener: Listener): Promise<number> {
    return new Promise((end) => {
      this.#job = { listener, end };
      this.#killIfSilentFor(timeout + STARTING_MS);
      this.#child.stdin?.write(`${file}\0${tag}\0`);
    });
  }

  /** Ends the file, which first gets a moment to say where it is and to complete its traces. A second call gives none. */
  interrupt(): void {
    const giveUp = (): void => {
      this.#abort("interrupted", INTERRUPTED);
      this.kill();
    };
    if (this.#wasInterrupted) giveUp();
    this.#wasInterrupted = true;
    this.#child.stdin?.end();
    setTimeout(giveUp, INTERRUPTING_MS).unref();
  }

  /** With every process in its group. */
  kill(): void {
    if (this.#child.pid !== undefined && !this.#wasKilled) kill(-this.#child.pid, SIGKILL);
    this.#wasKilled = true;
    this.isUsable = false;
  }

  #killIfSilentFor(limitMs: number): void {
    if (timeout === 0) return;
    this.#backstop?.close();
    const giveUp = (): void => {
      const reason = "It was blocked in a call that cannot be interrupted, so its worker was killed.";
      this.#abort("testTimeoutFailure", `It timed out after ${timeout}ms of real time (--test-timeout). ${reason}`);
      this.kill();
    };
    this.#backstop = setTimeout(giveUp, Math.min(Math.max(limitMs, 1), MAX_DELAY));
  }

  #abort(type: string, message: string, more?: Partial<Problem>): void {
    this.#job?.listener.event({ type: "aborted", problem: { type, message, ...more } });
  }

  #read(text: string): void {
    this.#unread += text;
    if (!text.includes("\n")) {
      if (this.#unread.length > LONGEST_LINE && !this.#unread.includes("\0")) this.#read("\n");
      return;
    }
    const lines = this.#unread.split("\n");
    this.#unread = lines.pop() as string;
    let printed: string[] = [];
    const flush = (): void => {
      if (printed.length > 0) this.#job?.listener.output(printed.join("\n"));
      printed = [];
    };
    for (const line of lines) {
      const at = line.indexOf(this.#mark);
      if (at !== 0) printed.push(at < 0 ? line : line.slice(0, at));
      if (at < 0) continue;
      flush();
      this.#take(line.slice(at + this.#mark.length));
    }
    flush();
  }

  #take(json: string): void {
    let event: TestEvent | WorkerEvent;
    try {
      event = JSON.parse(json);
    } catch {
      this.#abort("workerFailed", "Another process wrote into the middle of this file's results");
      this.kill();
      return;
    }
    if (event.type === "search") this.#killIfSilentFor(timeout + STARTING_MS);
    if (event.type === "deadline") {
      this.#killIfSilentFor(event.inMs + PATIENCE_MS);
    } else if (event.type === "stuck" && this.#wasInterrupted) {
      this.#abort("interrupted", `${INTERRUPTED}, in code that had not returned`, { frames: event.places });
    } else if (event.type === "stuck") {
      const message = `It timed out after ${timeout}ms of real time (--test-timeout), in code that never returned`;
      this.#abort("testTimeoutFailure", message, { frames: event.places });
    } else if (event.type === "crashed") {
      this.#abort("uncaughtException", event.report);
    } else if (event.type === "ended") {
      if (event.isSpent) this.kill();
      this.#end(event.status);
    } else {
      this.#job?.listener.event(event);
    }
  }

  #end(status: number): void {
    this.#backstop?.close();
    this.#job?.end(status);
    this.#job = undefined;
  }

  #died(status: number | null, signal: string | null): void {
    this.isUsable = false;
    if (this.#unread !== "" && !this.#unread.includes(this.#mark)) this.#read("\n");
    const fate = signal === null ? `ended with status ${status}` : `was killed by ${signal}`;
    this.#abort("workerFailed", `The process that ran this file ${fate}`);
    this.#end(1);
  }
}
