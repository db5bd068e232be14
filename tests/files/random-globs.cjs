// Matches seeded random patterns against paths, or against a tree that it makes in the current folder, and prints each
// with its outcome on a line.
//
//     random-globs.cjs match|search COUNT
//
// A search has one pattern, with one "**" at most, and no folder is hidden. Beyond that Node loses matches, or finds
// some that its own matchesGlob() denies.
const fs = require("node:fs");
const path = require("node:path");
const { below, call, pick, several, textOf } = require("../text/random.cjs");

const NAMES = ["a", "b", "ab", "a.js", "b.ts", ".a", "B", "é", "a b", "[a]", "1"];
// None may stand for nothing by itself, or a pattern could begin at the root.
const PIECES = ["*", "*", "?", "a", "b", ".js", "[ab]", "[!a]", "[a-", "{a,b}", "a{,b}", "{1..2}", "+(a|b)", "@(B"];

const segment = () => pick([pick(NAMES), "*", "*", "!(a|*.js)", pick(PIECES) + textOf(PIECES, 1)]);

function pattern() {
  const segments = [segment(), ...several(1, segment)];
  if (below(3) > 0) segments.splice(below(segments.length + 1), 0, "**");
  return segments.join("/") + pick(["", "", "", "/"]);
}

function makeTree(folder, depth) {
  for (const name of NAMES) {
    const kind = below(3);
    const inside = path.join(folder, name);
    if (kind === 1 && depth > 0 && !name.startsWith(".")) {
      fs.mkdirSync(inside);
      makeTree(inside, depth - 1);
    } else if (kind > 0) {
      fs.writeFileSync(inside, "");
    }
  }
}

const searches = {
  all: (wanted) => fs.globSync(wanted).sort(),
  // Node lists an excluded folder itself for some patterns and not for others.
  filesExcept: (unwanted) =>
    fs
      .globSync("**/*", { exclude: [unwanted] })
      .filter((found) => fs.statSync(found).isFile())
      .sort(),
};
const families = {
  match() {
    const given = pick(["", "", "", "./"]) + [pick(NAMES), ...several(2, () => pick([...NAMES, ".."]))].join("/");
    return call(pick([path.posix, path.win32]), "matchesGlob", given, pattern());
  },
  search() {
    if (below(4) > 0) return call(searches, "all", pattern());
    return call(searches, "filesExcept", `**/${segment()}${pick(["", "/**"])}`);
  },
};

const [family, count] = process.argv.slice(2);
if (family === "search") makeTree(".", 2);
console.log(Array.from({ length: Number(count) }, families[family]).join("\n"));
