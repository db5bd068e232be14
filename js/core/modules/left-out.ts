// Node's exports that a built-in lacks. Importing one gives undefined, since an unused import must not stop a package.
// tests/builtins/test_builtins.py holds this and the list in docs/builtins.md together.

const ASSERT = "Assert";
const UTIL = `debounce diff markPromiseAsHandled setTraceSigInt throttle transferableAbortController
  transferableAbortSignal`;

const LEFT_OUT = new Map([
  ["node:_http_common", "freeParser parsers"],
  ["node:assert", ASSERT],
  ["node:assert/strict", ASSERT],
  ["node:async_hooks", "asyncWrapProviders"],
  ["node:buffer", "transcode"],
  ["node:console", "context createTask"],
  ["node:crypto", "fips"],
  ["node:diagnostics_channel", "BoundedChannel boundedChannel"],
  [
    "node:module",
    `SourceMap constants enableCompileCache findPackageJSON findSourceMap flushCompileCache getCompileCacheDir
    getSourceMapsSupport register registerHooks runMain setSourceMapsSupport stripTypeScriptTypes`,
  ],
  ["node:net", "BoundSocket"],
  ["node:perf_hooks", "constants createSlidingWindowHistogram importHistogram timerify"],
  [
    "node:process",
    `addUncaughtExceptionCaptureCallback allowedNodeEnvironmentFlags availableMemory binding config constrainedMemory
    debugPort dlopen domain execve finalization initgroups moduleLoadList openStdin report setSourceMapsEnabled setegid
    seteuid setgid setgroups setuid sourceMapsEnabled`,
  ],
  ["node:stream/web", "ReadableStreamTee"],
  ["node:sys", UTIL],
  ["node:url", "URLPattern"],
  ["node:util", UTIL],
  ["node:worker_threads", "locks"],
]);

export function isLeftOut(module: string, name: string): boolean {
  return LEFT_OUT.get(module)?.split(/\s+/).includes(name) ?? false;
}
