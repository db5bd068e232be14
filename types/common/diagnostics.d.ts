declare module "tickloop:diagnostics" {
  /** Lines and columns count from 1, in the source as its author wrote it. */
  interface Site {
    file: string;
    line: number;
    column: number;
  }

  interface PendingWork {
    /** Later releases may add more. */
    kind:
      | "timeout"
      | "interval"
      | "immediate"
      | "socket"
      | "server"
      | "stdin"
      | "keep-alive"
      | "signal"
      | "request"
      | "child-process"
      | "watcher"
      | "message-port";
    /** A keep-alive's label, a socket's address, or "AbortSignal.timeout". */
    label: string | null;
    hasRef: boolean;
    /** Mostly `hasRef`. But a paused socket holds nothing, and in the app profile an unref'd timer does. */
    holdsLoop: boolean;
    /** The script is not waiting for it, as for a timeout signal that has no listener. */
    background: boolean;
    /** A timer's delay, and the time left, which is 0 once it is overdue. */
    delayMs: number | null;
    dueInMs: number | null;
    /** How many times its callback has run. */
    fired: number;
    /** The nearest line outside node_modules when it was made, and that line's text. */
    site: Site | null;
    source: string | null;
    /** No such line was on the stack, and `site` is the one that began the chain of callbacks. */
    siteIsOrigin: boolean;
    /** The package that made it, and the place there. */
    package: string | null;
    packageSite: Site | null;
    /** Where it was last unref'd. */
    unrefSite: Site | null;
  }

  interface DetailedWork extends PendingWork {
    /** Up to three lines of your own that led to `site`, innermost first. */
    callers: { site: Site; source: string | null }[];
    /** One of its lines has the comment `// tickloop: background`. */
    exempt: boolean;
  }

  /** One call of an async function of your own, or a module's top level, that is suspended at an `await`. */
  interface WaitingFunction {
    /** Null for a nameless function and for a top level. */
    name: string | null;
    isTopLevel: boolean;
    /** The `await`, and its line's text. */
    site: Site;
    source: string | null;
    /** How long it has been there, on the script's clock. */
    waitedMs: number;
    /** The function that waits for this one, if that is known, as an index further on in the same list. */
    awaitedBy: number | null;
    /** It is at a line with the comment `// tickloop: background`, or waits only for work that is exempt. */
    exempt: boolean;
  }

  /** Every armed timer, queued immediate, open handle and host keep-alive, oldest first. */
  function pending(options: { detailed: true }): DetailedWork[];
  function pending(options?: { detailed?: boolean }): PendingWork[];

  /** Your async functions that are suspended at an `await`, each before the one that waits for it. */
  function waiting(): WaitingFunction[];
}
