// node-inspect-extracted is Node's inspector bundled with stand-ins for Node's internals: they show every promise as
// pending, judge types by name, and take most of its loading time. This plugin turns the bundle into a function that
// takes replacements for them, which js/node/util/inspect.ts imports as "node-inspect-extracted/factory".
// @pkgjs/parseargs is an extract of Node too, and gets the same primordials in place of its own copy.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** The bundler's number for each stand-in, and text that proves that the number still means the same. */
const STAND_INS = {
  primordials: { id: 683, mentions: "uncurryThis" },
  engine: { id: 727, mentions: "getPromiseDetails" },
  types: { id: 499, mentions: "isAsyncFunction" },
  utilities: { id: 101, mentions: "customInspectSymbol" },
  errors: { id: 778, mentions: "isStackOverflowError" },
  validators: { id: 302, mentions: "validateObject" },
  url: { id: 812, mentions: "pathToFileURL" },
};
/** Modules that only the stand-ins use. */
const UNUSED = [120, 179, 244, 878];

const BUNDLE = /"use strict";var t=\{(.*)\};const e=\{\};(return function n\(r\).*\(223\))\}\)\(\)\);\s*$/s;
const MODULE_START = /(?<=\}),(?=\d+\(t(?:,e,n)?\)\{)/;

/** @param {string} bundle */
function factorySource(bundle) {
  const [, table, start] = bundle.match(BUNDLE) ?? [];
  if (table === undefined) throw new Error("node-inspect-extracted is no longer bundled as expected");
  const modules = new Map(table.split(MODULE_START).map((code) => [Number.parseInt(code, 10), code]));
  const replacements = Object.entries(STAND_INS).map(([name, { id, mentions }]) => {
    if (!modules.get(id)?.includes(mentions)) throw new Error(`node-inspect-extracted has moved its ${name} module`);
    modules.delete(id);
    return `${id}: { exports: platform.${name} }`;
  });
  for (const id of UNUSED) modules.delete(id);
  return `export default function (platform) {
    var t = {${[...modules.values()]}};
    const e = {${replacements}};
    ${start};
  }`;
}

/** @type {import("esbuild").Plugin} */
export const adaptInspector = {
  name: "adapt-inspector",
  setup(bundler) {
    bundler.onResolve({ filter: /^node-inspect-extracted\/factory$/ }, () => ({
      path: createRequire(import.meta.url).resolve("node-inspect-extracted"),
    }));
    bundler.onLoad({ filter: /node-inspect-extracted\/dist\/inspect\.js$/ }, ({ path }) => ({
      contents: factorySource(readFileSync(path, "utf8")),
    }));
    bundler.onLoad({ filter: /@pkgjs\/parseargs\/internal\/primordials\.js$/ }, () => ({
      contents: 'module.exports = loadUnit("node/util/named-primordials").primordials;',
    }));
  },
};
