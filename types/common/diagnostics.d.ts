declare module "tickloop:diagnostics" {
  /** Lines and columns count from 1, in the source as its author wrote it. */
  interface Site {
    file: string;
    line: number;
    column: number;
  }

  interface PendingWork {
    /** Later releases may add more. */
    kind: "timeout" | "interval" | "immediate" | "socket" | "server" | "stdin" | "keep-alive" | "signal";
    /** A keep-alive's label, a socket's address, or "AbortSignal.timeout". */
    label: string | null;
    hasRef: boolean;
    /** Mostly `hasRef`. But a paused socket holds nothing, and in the app profile an unref'd timer does. */
    holdsLoop: boolean;
    /** The script is not waiting for it, as for a timeout signal that has no listener. */
    background: boolean;
    delayMs: number | null;
    dueInMs: number | null;
    fired: number;
    /** The nearest line outside node_modules when it was made, and that line's text. */
    site: Site | null;
    source: string | null;
    /** No such line was on the stack, and `site` is the one that began the chain of callbacks. */
    siteIsOrigin: boolean;
    package: string | null;
    packageSite: Site | null;
    unrefSite: Site | null;
  }

  /** Every armed timer, queued immediate, open handle and host keep-alive, oldest first. */
  function pending(): PendingWork[];
}
