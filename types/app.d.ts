// What a script sees in tickloop's app profile.
/// <reference path="common/index.d.ts" />

/** Returns an id that is never used again. For a handle, import setTimeout from "node:timers". */
declare function setTimeout<Args extends unknown[]>(
  callback: (...args: Args) => void,
  delay?: number,
  ...args: Args
): number;
declare function setTimeout(callback: (value: undefined) => void, delay?: number): number;

/** Returns an id that is never used again. For a handle, import setInterval from "node:timers". */
declare function setInterval<Args extends unknown[]>(
  callback: (...args: Args) => void,
  delay?: number,
  ...args: Args
): number;

declare namespace NodeJS {
  interface Immediate {
    /** A token that clearImmediate() takes. */
    [Symbol.toPrimitive](): number;
  }
}

declare const Script: typeof import("scripting").Script;

declare module "scripting" {
  export import AbortController = globalThis.AbortController;
  export import AbortSignal = globalThis.AbortSignal;
  export import fetch = globalThis.fetch;
  export const Script: ScriptMembers;
  /** A host that gives Script more members declares them in an interface of the same name. */
  export interface ScriptMembers {
    /** Ends the script at once, cancels its timers and hands `result` to the host, as JSON. */
    exit(result?: unknown): never;
  }
}
