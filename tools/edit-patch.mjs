// Makes or changes the patch for one file of an npm package. patches.mjs describes them.
//
//     node tools/edit-patch.mjs open PACKAGE/FILE    copies the file, as patched so far, into build/patching/
//     node tools/edit-patch.mjs save PACKAGE/FILE    writes the patch from that copy, keeping the text above the diff
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { changedSource, originalSource, PATCHES, PROJECT } from "./patches.mjs";

/** A neighbouring line that is longer than this, such as embedded data, is no help as context. */
const LONGEST_CONTEXT = 1000;

/** @param {string} file @param {string} contents */
function write(file, contents) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, contents);
  console.log(path.relative(".", file));
}

/** @param {string} name @param {string} edited */
function diffOf(name, edited) {
  const original = originalSource(name);
  /** @param {number} context */
  const withContext = (context) =>
    createTwoFilesPatch(`a/${name}`, `b/${name}`, original, edited, undefined, undefined, {
      context,
      headerOptions: FILE_HEADERS_ONLY,
    });
  const diff = withContext(2);
  return diff.split("\n").some((line) => line.length > LONGEST_CONTEXT) ? withContext(0) : diff;
}

/** @param {string} patchFile */
function reasonIn(patchFile) {
  return existsSync(patchFile) ? readFileSync(patchFile, "utf8").split("--- a/")[0] : "";
}

const [command, name] = process.argv.slice(2);
if (name === undefined || (command !== "open" && command !== "save")) {
  console.error("usage: node tools/edit-patch.mjs open|save PACKAGE/FILE");
  process.exit(2);
}
const copy = path.join(PROJECT, "build/patching", name);
const patchFile = path.join(PATCHES, `${name}.patch`);
if (command === "open") write(copy, changedSource(name) ?? originalSource(name));
else write(patchFile, reasonIn(patchFile) + diffOf(name, readFileSync(copy, "utf8")));
