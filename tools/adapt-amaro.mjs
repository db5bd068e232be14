// Gives amaro the few things that it wants of Node's modules from js/transform/platform.ts, so that the context in
// which it runs loads none of the built-ins.
import path from "node:path";

/** @type {import("esbuild").Plugin} */
export const adaptAmaro = {
  name: "adapt-amaro",
  setup(bundler) {
    bundler.onResolve({ filter: /^(util|node:buffer)$/ }, ({ importer }) =>
      importer.includes(path.join("node_modules", "amaro")) ? { path: "platform", namespace: "amaro" } : undefined,
    );
    bundler.onLoad({ filter: /^platform$/, namespace: "amaro" }, () => ({
      contents: 'module.exports = loadUnit("transform/platform");',
    }));
  },
};
