// Lets the heap limit see a buffer grow.
//
// The engine measures an old buffer only in a full collection, and forgets its growth at the next lesser one. Memory
// that is reported to it counts until a full collection, so the limit knows when to ask for that.
import { reportMemory } from "native:process";
import { replaceBuiltIn } from "../internal/disguise.ts";
import { apply, getOwnPropertyDescriptor } from "../internal/primordials.ts";

type Method = (...args: unknown[]) => unknown;

/** The engine ignores a small report. */
const BYTES_TO_REPORT_AT_ONCE = 65_536;
const WEBASSEMBLY_PAGE = 65_536;

let unreported = 0;

function noteGrowth(bytes: number): void {
  if (bytes > 0) unreported += bytes;
  if (unreported < BYTES_TO_REPORT_AT_ONCE) return;
  reportMemory(unreported);
  unreported = 0;
}

function watchBuffers(prototype: object, name: string): void {
  const original = (prototype as Record<string, Method>)[name];
  const byteLength = getOwnPropertyDescriptor(prototype, "byteLength")?.get as () => number;
  const methods = {
    [name](this: object, length: unknown): void {
      const before: number = apply(byteLength, this, []);
      apply(original, this, [length]);
      noteGrowth(apply(byteLength, this, []) - before);
    },
  };
  replaceBuiltIn(prototype, name, methods[name]);
}

function watchMemories(prototype: { grow: Method }): void {
  const original = prototype.grow;
  const methods = {
    grow(this: object, pages: unknown): unknown {
      const before = apply(original, this, [pages]);
      if (typeof pages === "number") noteGrowth(pages * WEBASSEMBLY_PAGE);
      return before;
    },
  };
  replaceBuiltIn(prototype, "grow", methods.grow);
}

export function reportGrowth(): void {
  const globals = globalThis as {
    SharedArrayBuffer?: { prototype: object };
    WebAssembly?: { Memory: { prototype: { grow: Method } } };
  };
  watchBuffers(ArrayBuffer.prototype, "resize");
  if (globals.SharedArrayBuffer !== undefined) watchBuffers(globals.SharedArrayBuffer.prototype, "grow");
  if (globals.WebAssembly !== undefined) watchMemories(globals.WebAssembly.Memory.prototype);
}
