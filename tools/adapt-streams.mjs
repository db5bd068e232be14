// readable-stream follows an older Node. These are the later changes that programs with sockets can see.
import { readFileSync } from "node:fs";
import path from "node:path";

const CHANGES = [
  {
    // write() asks its caller to wait for `drain` only if much is still buffered after the attempt to write.
    file: "writable.js",
    pattern: / {2}const ret = state\.length < state\.highWaterMark\n.*?needDrain = true\n(.*?)( {2}return ret &&)/s,
    text: "$1const ret = state.length < state.highWaterMark || state.length === 0; if (!ret) state.needDrain = true;$2",
  },
  {
    // A write that finishes at once queues no tick, unless something waits for it.
    file: "writable.js",
    pattern: /if \(sync\) \{(?=\s+\/\/ It is a common case)/,
    text: "if (sync && cb === nop && !state.needDrain && !state.destroyed && !state.ending) state.pendingcb--; else $&",
  },
  {
    // read() gives bytes one chunk at a time, and does not join them.
    file: "readable.js",
    pattern: /if \(state\.flowing && state\.length\)/,
    text: "if ((state.flowing || !state.decoder) && state.length)",
  },
  {
    // An error's code is its own property, so it is printed and copied with the error.
    file: "errors.js",
    pattern: /super\(getMessage\(code, message, args\)\)/,
    text: `$&;
      Object.defineProperty(this, "toString", { value: this.toString, writable: true, configurable: true });
      this.code = code`,
  },
  {
    // There is one AbortError, whatever was aborted.
    file: "errors.js",
    pattern: /^class AbortError extends Error \{.*?^\}/ms,
    text: 'const { AbortError } = loadUnit("core/internal/errors");',
  },
  {
    // An aborted pipeline gives the signal's reason as the cause.
    file: "pipeline.js",
    pattern: /finishImpl\(new AbortError\(\)\)/,
    text: "finishImpl(new AbortError(undefined, { cause: outerSignal.reason }))",
  },
];

/** @type {import("esbuild").Plugin} */
export const adaptStreams = {
  name: "adapt-streams",
  setup(bundler) {
    bundler.onLoad({ filter: /readable-stream\/lib\/.*\/(readable|writable|errors|pipeline)\.js$/ }, (file) => {
      let contents = readFileSync(file.path, "utf8");
      for (const { pattern, text } of CHANGES.filter((change) => change.file === path.basename(file.path))) {
        if (!pattern.test(contents)) throw new Error(`${file.path} no longer matches ${pattern}`);
        contents = contents.replace(pattern, text);
      }
      return { contents };
    });
  },
};
