// The host's options, with the profile already turned into switches by src/bindings/settings.cpp.

export interface Settings {
  readonly profile: "node" | "app";
  readonly numericGlobalTimers: boolean;
  readonly unrefReleasesLoop: boolean;
  readonly ticksAreMicrotasks: boolean;
  readonly warnsOfBadDelays: boolean;
  readonly iteratorsEndAtOnce: boolean;
  readonly maxActiveTimers: number;
  readonly maxTimerArguments: number;
  readonly maxIteratorReads: number;
  readonly maxIteratorBeats: number;

  readonly clockIsInjected: boolean;
  /** The date at which the clock read zero, in milliseconds since 1970. */
  readonly timeOrigin: number;
  /** In decimal, since it may have 64 bits. */
  readonly randomSeed?: string;

  readonly unhandledRejections: "throw" | "strict" | "warn" | "warn-with-error-code" | "none";
  readonly printWarnings: boolean;
  readonly traceWarnings: boolean;
  /** Whether the script gets WebAssembly and SharedArrayBuffer, which a time limit could not stop. */
  readonly allowsUninterruptible: boolean;
  readonly preloadRequires: string[];
  readonly preloadImports: string[];
  readonly exposeGc: boolean;
  readonly recordsSites: boolean;
  readonly writesTraces: boolean;
}

export const settings = nativeBinding<Settings>("settings");
