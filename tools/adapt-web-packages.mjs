// Fits the packages behind URL and TextDecoder to tickloop.
//
// - whatwg-url loads 400 kB of Unicode tables that few URLs need. It gets js/web/url/platform.ts in their place.
// - @exodus/bytes looks for a native TextDecoder, Buffer and atob to build on. Here it *is* the TextDecoder, so it is
//   shown an engine that has none.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const URL_DEPENDENCIES = /^(tr46|@exodus\/bytes\/(encoding|whatwg)\.js|\.\/encoding)$/;
const BARE_GLOBALS = "const globalThis = { SharedArrayBuffer: $globals.globalThis.SharedArrayBuffer };";

/** @type {import("esbuild").Plugin} */
export const adaptWebPackages = {
  name: "adapt-web-packages",
  setup(bundler) {
    bundler.onResolve({ filter: URL_DEPENDENCIES }, ({ importer }) =>
      importer.includes(path.join("node_modules", "whatwg-url")) ? { path: "url", namespace: "platform" } : undefined,
    );
    // tr46 means npm's package, not the module of Node's that has the same name.
    bundler.onResolve({ filter: /^punycode\/$/ }, ({ importer }) => ({
      path: createRequire(importer).resolve("punycode/"),
    }));
    bundler.onLoad({ filter: /^url$/, namespace: "platform" }, () => ({
      contents: 'module.exports = loadUnit("web/url/platform");',
    }));
    bundler.onLoad({ filter: /node_modules\/@exodus\/bytes\/.*\.js$/ }, (file) => {
      // Its test for native code converts a function to text, which harden.mjs can guard only as an explicit call.
      const source = readFileSync(file.path, "utf8").replace(/`\$\{x\}`(?=\.includes)/, "x.toString()");
      return { contents: source.includes("globalThis") ? BARE_GLOBALS + source : source };
    });
  },
};
