// Fits amaro, the TypeScript compiler, to the bare context in which it runs.
//
// - What it wants of Node's modules comes from js/transform/platform.ts, so that none of the built-ins is loaded.
// - Its WebAssembly is embedded as bytes. As 3 MB of base 64 in a script, it would double the time of a cold start.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const GLUE_FILE = path.join(path.dirname(createRequire(import.meta.url).resolve("amaro")), "internal.js");
const ENCODED_BINARY = /\w+\.from\("(AGFzbQ[^"]+)", "base64"\)/;

function splitGlue() {
  const source = readFileSync(GLUE_FILE, "utf8");
  const found = source.match(ENCODED_BINARY);
  if (found === null) throw new Error(`found no WebAssembly in ${GLUE_FILE}`);
  return { glue: source.replace(found[0], 'require("util").compilerBinary()'), base64: found[1] };
}

/** What src/modules/translator.cpp finds among the units. */
export function amaroBinary() {
  return { id: "transform/amaro.wasm", code: Buffer.from(splitGlue().base64, "base64") };
}

/** @type {import("esbuild").Plugin} */
export const adaptAmaro = {
  name: "adapt-amaro",
  setup(bundler) {
    bundler.onResolve({ filter: /^(util|node:buffer)$/ }, ({ importer }) =>
      importer === GLUE_FILE ? { path: "platform", namespace: "amaro" } : undefined,
    );
    bundler.onLoad({ filter: /^platform$/, namespace: "amaro" }, () => ({
      contents: 'module.exports = loadUnit("transform/platform");',
    }));
    bundler.onLoad({ filter: /amaro\/dist\/internal\.js$/ }, () => ({ contents: splitGlue().glue }));
  },
};
