// readable-stream follows an older Node, in which write() asks its caller to wait for `drain` after any large chunk,
// even one that was written at once. Node now looks at what is still buffered after the attempt, and so does this.
import { readFileSync } from "node:fs";

const EARLY_CHECK =
  /( {2}const ret = state\.length < state\.highWaterMark\n.*?needDrain = true\n)(.*?)( {2}return ret &&)/s;

/** @type {import("esbuild").Plugin} */
export const adaptStreams = {
  name: "adapt-streams",
  setup(bundler) {
    bundler.onLoad({ filter: /readable-stream\/lib\/internal\/streams\/writable\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!EARLY_CHECK.test(source)) throw new Error("readable-stream's writeOrBuffer is no longer as expected");
      const lateCheck = `const ret = state.length < state.highWaterMark || state.length === 0;
        if (!ret) state.needDrain = true;`;
      return { contents: source.replace(EARLY_CHECK, `$2${lateCheck}\n$3`) };
    });
  },
};
