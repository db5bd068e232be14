// Compiles one file of js/ into a *unit*: a script that evaluates to a function, which boot.ts calls to get the
// file's exports. Units are embedded in the library and parsed on first use, so an unused built-in costs nothing.
//
// - `import` of another file loads that unit first. Bindings are copied, so export no `let`, and import no cycle.
// - `import defer * as name` loads the unit when one of its exports is first read.
// - An npm package is bundled into the unit that imports it. When it asks for one of Node's modules it gets
//   tickloop's: the default export of js/node/NAME.ts.
// - Standard globals such as `Map` are those captured at start-up, whatever a script has done to them since.
// - In the units that HARDENED names, so are the standard classes' methods: see harden.mjs.
import { isBuiltin } from "node:module";
import path from "node:path";
import { build, transform } from "esbuild";
import { applyPatches } from "./patches.mjs";
import { GUARDED_CLASSES, harden } from "./harden.mjs";

export const CAPTURED_GLOBALS = `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView
  Date Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function Int16Array Int32Array
  Int8Array Iterator JSON Map Math Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set String
  Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet
  decodeURIComponent encodeURI encodeURIComponent escape globalThis isFinite isNaN parseFloat parseInt`.split(/\s+/);

/** The utility built-ins. Timers, events and the process use primordials instead, which cost nothing per call. */
const HARDENED = [
  /^node\/(assert|buffer|console|util)\b/,
  /^core\/values\//,
  /^node\/(diagnostics_channel|module|path|perf_hooks|stream|string_decoder|url)\b/,
  /^web\/performance\//,
  /^node\/(net(?!\/link)|process\/(output-stream|stdin|terminal))/,
  /^web\/(base64|blob|codecs|encoding|legacy-codecs|streams|structured-clone|url)\b/,
];

const IMPORT = /^import (?:([^"]*) from )?"unit:([^"]+)";$/gm;
const EXPORTS = /^export \{([^}]*)\};$/m;

/**
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} code
 * @property {string[]} imports Units that load before this one.
 * @property {string[]} inputs Its own file and those of the npm packages that are bundled into it.
 */

/**
 * @param {string} root The js/ folder.
 * @param {string} file
 */
export function unitId(root, file) {
  return path.relative(root, file).replace(/\.ts$/, "");
}

/**
 * @param {string} root
 * @returns {import("esbuild").Plugin}
 */
function keepUnitsApart(root) {
  return {
    name: "keep-units-apart",
    setup(bundler) {
      bundler.onResolve({ filter: /.*/ }, ({ kind, importer, path: specifier, resolveDir }) => {
        if (kind === "entry-point") return undefined;
        if (!importer.startsWith(root + path.sep)) {
          // A trailing slash, as in "process/", asks for npm's copy of a module of Node's.
          const name = specifier.replace(/^node:|\/$/g, "");
          return isBuiltin(name) ? { path: name, external: true } : undefined;
        }
        if (!specifier.startsWith(".")) return undefined;
        return { path: `unit:${unitId(root, path.resolve(resolveDir, specifier))}`, external: true };
      });
    },
  };
}

/**
 * The declarations that stand for one import statement, as esbuild prints it.
 * @param {string} clause
 * @param {string} id
 */
function bindImport(clause, id) {
  const load = `${clause.startsWith("defer * ") ? "builtin" : "loadUnit"}(${JSON.stringify(id)})`;
  const namespace = clause.match(/\* as ([\w$]+)/)?.[1];
  const named = clause.match(/\{([^}]*)\}/)?.[1];
  const byDefault = clause.match(/^([\w$]+)(?:,|$)/)?.[1];
  const declarations = [
    namespace && `var ${namespace} = ${load};`,
    named && `var {${named.replaceAll(" as ", ": ")}} = ${load};`,
    byDefault && `var ${byDefault} = ${load}.default;`,
  ];
  return declarations.filter(Boolean).join(" ") || `${load};`;
}

/**
 * @param {string} root
 * @param {string} file
 * @returns {Promise<Unit>}
 */
export async function compileUnit(root, file) {
  const isHardened = HARDENED.some((pattern) => pattern.test(unitId(root, file)));
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    absWorkingDir: path.dirname(root),
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    target: "esnext",
    legalComments: "none",
    supported: { "optional-chain": !isHardened },
    define: {
      CAPTURED_GLOBALS: JSON.stringify(CAPTURED_GLOBALS.join(" ")),
      GUARDED_CLASSES: JSON.stringify(GUARDED_CLASSES.join(" ")),
    },
    plugins: [applyPatches, keepUnitsApart(root)],
  });

  /** @type {string[]} */
  const imports = [];
  const bundled = outputFiles[0].text;
  const exported = (bundled.match(EXPORTS)?.[1] ?? "").replace(/([\w$]+) as ([\w$]+)/g, "$2: $1");
  const body = bundled.replace(EXPORTS, "").replace(IMPORT, (_statement, clause, id) => {
    if (!clause?.startsWith("defer * ")) imports.push(id);
    return bindImport(clause ?? "", id);
  });

  const globals = CAPTURED_GLOBALS.filter((name) => new RegExp(`\\b${name}\\b`).test(body));
  const wrapped = `"use strict";
    (function ($globals, loadUnit, builtin, nativeBinding, require) {
      var {${globals}} = $globals;
      { ${isHardened ? harden(body) : body}; return {${exported}}; }
    })`;
  // Names stay: scripts can see those of functions and classes.
  const { code } = await transform(wrapped, { minifyWhitespace: true, charset: "ascii", target: "esnext" });
  return { id: unitId(root, file), code, imports, inputs: Object.keys(metafile.inputs) };
}
