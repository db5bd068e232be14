// Compiles one file of js/ into a *unit*: a script that evaluates to a function, which boot.ts calls to get the
// file's exports. Units are embedded in the library and parsed on first use, so an unused built-in costs nothing.
//
// - `import` of another file loads that unit first. Bindings are copied, so export no `let`, and import no cycle.
// - `import defer * as name` loads the unit when one of its exports is first read.
// - "native:NAME" is imported in the same ways. It is the binding that src/bindings/NAME.cpp defines.
// - An npm package is bundled into the unit that imports it. When it asks for one of Node's modules it gets
//   tickloop's: the default export of js/node/NAME.ts, unless stand-ins.mjs has another for it.
// - Standard globals such as `Map` are those captured at start-up, whatever a script has done to them since.
// - So are the methods of the standard classes: see harden.mjs.
// - `await` and `catch` are rewritten as a script's are: see rewrite-awaits.mjs.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { build, transform } from "esbuild";
import { applyPatches } from "./patches.mjs";
import { harden } from "./harden.mjs";
import { HOLDERS_LITERAL } from "./standard-library.mjs";
import { standInsFor } from "./stand-ins.mjs";
import { rewriterFor } from "./rewrite-awaits.mjs";

export const CAPTURED_GLOBALS = `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView
  Date Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function Int16Array Int32Array
  Int8Array Iterator JSON Map Math Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set String
  Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape globalThis isFinite isNaN parseFloat parseInt
  unescape`.split(/\s+/);

/** These take what they need before any script runs, or run in a context that has none. */
const OUT_OF_REACH = /^(boot|core\/internal\/(originals|primordials)|transform\/.*)$/;

const IMPORT = /^import (?:([^"]*) from )?"unit:([^"]+)";$/gm;
const TOP_LEVEL_NAME = /^(?:(?:async )?function\*?|class|const|let) (\w+)/gm;
const NUMBERED_FUNCTION = /^(?:async )?function\*? (\w+)([2-9])\(/gm;
const RENAMED_CLASS = /^var (\w+?)(?:([2-9]) = class\b| = class _)/gm;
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
          return specifier.startsWith("node:") || isBuiltin(name) ? { path: name, external: true } : undefined;
        }
        if (specifier.startsWith("native:")) return { path: `unit:${specifier}`, external: true };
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
 * Statements that give back their names to the file's functions and classes, which scripts can see. esbuild adds a number
 * to one that is named like something imported, as `kill` is like `native.kill`, and an underscore to a class that refers
 * to itself.
 * @param {string} bundled
 * @param {string} source
 */
function restoreNames(bundled, source) {
  const declares = (/** @type {string} */ name) => new RegExp(`(?:function\\*?|class) ${name}\\b`).test(source);
  const statements = [];
  for (const [, name, number = ""] of [...bundled.matchAll(NUMBERED_FUNCTION), ...bundled.matchAll(RENAMED_CLASS)]) {
    const isNumberedInSource = number !== "" && declares(name + number);
    if (!declares(name) || isNumberedInSource) continue;
    statements.push(`Object.defineProperty(${name + number}, "name", { __proto__: null, value: "${name}" });`);
  }
  return statements.join("");
}

/** The captured globals that the code may mean, leaving out names that it declares itself. @param {string} code */
function globalsIn(code) {
  const words = new Set(code.match(/(?<![\w$])(?<!\w\.)\w+/g));
  for (const [, name] of code.matchAll(TOP_LEVEL_NAME)) words.delete(name);
  return CAPTURED_GLOBALS.filter((name) => words.has(name));
}

/**
 * Fails if js/core has code that cannot be protected.
 * @param {string} id
 * @param {string} body
 * @param {boolean} hasPackages
 */
function hardenUnit(id, body, hasPackages) {
  const { code, gaps } = harden(body);
  const refused = gaps.filter((gap) => id.startsWith("core/") || (gap.isFault && !hasPackages));
  if (refused.length === 0) return code;
  const lines = refused.map((gap) => `\n  ${gap.code}\n    ${gap.advice}`);
  throw new Error(`js/${id}.ts cannot be protected from scripts that patch the language:${lines.join("")}`);
}

/**
 * @param {string} root
 * @param {string} file
 * @returns {Promise<Unit>}
 */
export async function compileUnit(root, file) {
  const id = unitId(root, file);
  const isHardened = !OUT_OF_REACH.test(id);
  const standIns = standInsFor(id);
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
      ...standIns.define,
    },
    plugins: [applyPatches, keepUnitsApart(root)],
  });

  /** @type {string[]} */
  const imports = [];
  const { text } = outputFiles[0];
  const bundled = text + restoreNames(text, readFileSync(file, "utf8"));
  const exported = (bundled.match(EXPORTS)?.[1] ?? "").replace(/([\w$]+) as ([\w$]+)/g, "$2: $1");
  const body = bundled.replace(EXPORTS, "").replace(IMPORT, (_statement, clause, imported) => {
    if (!clause?.startsWith("defer * ") && !imported.startsWith("native:")) imports.push(imported);
    return bindImport(clause ?? "", imported);
  });

  const inputs = Object.keys(metafile.inputs);
  const finished = isHardened
    ? hardenUnit(id, body, inputs.length > 1)
    : body.replace("STANDARD_HOLDERS", HOLDERS_LITERAL);
  const globals = id === "boot" ? [] : globalsIn(finished);
  const rewriter = await rewriterFor(id, finished);
  if (rewriter !== undefined) globals.push("__tickloop");
  const wrapped = `"use strict";
    (function ($globals, loadUnit, builtin, require) {
      var {${globals}} = $globals;
      ${standIns.preamble}${finished}; return {${exported}};
    })`;
  // Names stay: scripts can see those of functions and classes.
  const { code } = await transform(wrapped, { minifyWhitespace: true, charset: "ascii", target: "esnext" });
  return { id, code: rewriter?.rewrite(code) ?? code, imports, inputs: [...inputs, ...(rewriter?.inputs ?? [])] };
}
