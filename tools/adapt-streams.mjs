// readable-stream follows an older Node. These are the later changes that programs with sockets can see.
import { readFileSync } from "node:fs";
import path from "node:path";

/** @type {Record<string, [RegExp, string]>} */
const CHANGES = {
  // write() asks its caller to wait for `drain` only if much is still buffered after the attempt to write.
  "writable.js": [
    / {2}const ret = state\.length < state\.highWaterMark\n.*?needDrain = true\n(.*?)( {2}return ret &&)/s,
    "$1const ret = state.length < state.highWaterMark || state.length === 0; if (!ret) state.needDrain = true;\n$2",
  ],
  // read() gives bytes one chunk at a time, and does not join them.
  "readable.js": [/if \(state\.flowing && state\.length\)/, "if ((state.flowing || !state.decoder) && state.length)"],
};

/** @type {import("esbuild").Plugin} */
export const adaptStreams = {
  name: "adapt-streams",
  setup(bundler) {
    bundler.onLoad({ filter: /readable-stream\/lib\/internal\/streams\/(readable|writable)\.js$/ }, (file) => {
      const source = readFileSync(file.path, "utf8");
      const [pattern, replacement] = CHANGES[path.basename(file.path)];
      if (!pattern.test(source)) throw new Error(`${file.path} is no longer as expected`);
      return { contents: source.replace(pattern, replacement) };
    });
  },
};
