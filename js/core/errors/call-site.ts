// What Error.prepareStackTrace receives: V8's CallSite, as far as the engine's frames tell.
import { describeFrame } from "./format.ts";
import type { Frame } from "./frames.ts";

const UNKNOWN = {
  getThis: undefined,
  getFunction: undefined,
  getEvalOrigin: undefined,
  getTypeName: null,
  getMethodName: null,
  getPromiseIndex: null,
  isToplevel: true,
  isEval: false,
  isNative: false,
  isConstructor: false,
  isPromiseAll: false,
};

class CallSite {
  readonly #frame: Frame;

  constructor(frame: Frame) {
    // As in Node. Packages find their callers' files by these, or apply source maps of their own.
    this.#frame = { ...frame, ...frame.generated, functionName: frame.functionName };
  }

  getFunctionName(): string | null {
    return this.#frame.functionName || null;
  }

  getFileName(): string {
    return this.#frame.file;
  }

  getScriptNameOrSourceURL(): string {
    return this.#frame.file;
  }

  getLineNumber(): number {
    return this.#frame.line;
  }

  getColumnNumber(): number {
    return this.#frame.column;
  }

  isAsync(): boolean {
    return this.#frame.isAsync ?? false;
  }

  toString(): string {
    return describeFrame(this.#frame);
  }
}

for (const [method, answer] of Object.entries(UNKNOWN)) {
  Object.defineProperty(CallSite.prototype, method, { value: () => answer, writable: true, configurable: true });
}

export function toCallSites(frames: Frame[]): object[] {
  return frames.map((frame) => new CallSite(frame));
}
