// The three forms of glob() agree, in Node's order, and path.matchesGlob() has the same patterns.
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { enterScratch, show } from "./support.cjs";

const folder = enterScratch("a/b/c.js", "a/b/.hidden.js", "a/b/d/e.js", "a/x.txt", ".dot/y.js", "z.js", "B/Q.JS");
fs.symlinkSync("a/b", "link");
fs.symlinkSync("nothing", "dangling");
fs.symlinkSync("..", "a/up");

const spell = (found) => found.map((item) => (item.name ? path.resolve(item.parentPath, item.name) : item)).join(" ");
async function search(patterns, options) {
  const found = spell(fs.globSync(patterns, options));
  const others = [
    await promisify(fs.glob)(patterns, options),
    await Array.fromAsync(fs.promises.glob(patterns, options)),
  ];
  const line = `${patterns} ${Object.keys(options ?? {})} => ${found}`.replaceAll(folder, "HERE");
  console.log(line, others.map(spell).every((other) => other === found) ? "" : "THE FORMS DIFFER");
}

const PATTERNS = `* ** **/* **/*.js a/** a/**/ */ ./a/* a//b a/../*.js link/* link/** */*.js dangling . z.js/ {a,B}/*
  .* **/.* .dot/** a/**/b/** a\\b !a +(a|z.js) [a-c]/?.* b/q.js ${folder}/**/e.js`;
for (const pattern of PATTERNS.split(/\s+/)) await search(pattern);
await search(["*.js", "z*", "a/*"]);
await search("**", { cwd: "a/b", withFileTypes: true });
await search("*", { cwd: new URL(`file://${folder}/a`) });
await search("**", { cwd: "missing" });
await search("**/*.js", { followSymlinks: true });
await search("**", { exclude: (name) => name === "b" });
await search("**", { exclude: (entry) => entry.isSymbolicLink(), withFileTypes: true });
for (const exclusion of ["a/b", "a/b/**", "**/*.js", "*.js", `${folder}/a`])
  await search("**", { exclude: [exclusion] });

await show("patterns", () => fs.globSync([1]));
await show("exclude", () => fs.globSync("*", { exclude: "a" }));
await show("callback", () => fs.glob("*"));

for (const pair of ["a/b a/*", "a\\b a/*", "a/b a\\*", ".a *", "A a", "a/b/c.ts **/*.{js,ts}"]) {
  console.log(pair, path.matchesGlob(...pair.split(" ")), path.win32.matchesGlob(...pair.split(" ")));
}
await show("pattern", () => path.matchesGlob("a", 1));
