// Every change to an npm package lies in tools/patches/, under the path that the file has in node_modules/.
// The bundler applies it as it reads the file, so node_modules/ itself stays as npm made it.
//
// - PACKAGE/FILE.patch is a unified diff, with its reason above it. edit-patch.mjs writes it.
// - PACKAGE/FILE takes the place of the whole file.
//
// Either may call loadUnit("ID") to reach a file of js/.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { applyPatch } from "diff";
import { transformSync } from "esbuild";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
export const PATCHES = path.join(PROJECT, "tools/patches");
const PACKAGES = path.join(PROJECT, "node_modules");
/** One of code, below a licence. */
const MOST_LINES_IF_MINIFIED = 10;

/**
 * What a patch applies to. A file that was minified into one line is laid out first, or no diff of it could be read.
 * @param {string} name The file's path in node_modules/.
 */
export function originalSource(name) {
  const source = readFileSync(path.join(PACKAGES, name), "utf8");
  const lineCount = source.split("\n").length;
  return lineCount <= MOST_LINES_IF_MINIFIED && source.length > 1000 * lineCount ? transformSync(source).code : source;
}

/**
 * Undefined if the file is used as it is.
 * @param {string} name The file's path in node_modules/.
 */
export function changedSource(name) {
  const replacement = path.join(PATCHES, name);
  if (existsSync(replacement)) return readFileSync(replacement, "utf8");
  if (!existsSync(`${replacement}.patch`)) return undefined;
  const patched = applyPatch(originalSource(name), readFileSync(`${replacement}.patch`, "utf8"));
  if (patched === false) throw new Error(`tools/patches/${name}.patch no longer applies`);
  return patched;
}

/**
 * Fails on a change to a file that nothing bundles, as when a new version of the package has moved it.
 * @param {string[]} bundledFiles Relative to the project.
 */
export function checkPatchesAreUsed(bundledFiles) {
  for (const entry of readdirSync(PATCHES, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const patch = path.relative(PATCHES, path.join(entry.parentPath, entry.name));
    const target = path.join("node_modules", path.dirname(patch), path.basename(patch, ".patch"));
    if (!bundledFiles.includes(target)) throw new Error(`tools/patches/${patch} changes a file that is not bundled`);
  }
}

/** @type {import("esbuild").Plugin} */
export const applyPatches = {
  name: "apply-patches",
  setup(bundler) {
    bundler.onLoad({ filter: /\/node_modules\// }, (file) => {
      const contents = changedSource(path.relative(PACKAGES, file.path));
      return contents === undefined ? undefined : { contents };
    });
  },
};
