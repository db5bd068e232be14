// POSIX paths, and their conversion to and from file URLs.
const path = require("node:path");
const { domainToASCII, fileURLToPath, pathToFileURL } = require("node:url");

for (const sample of ["", ".", "/", "//a//b/", "a/../../b.tar.gz", "/a/.hidden", "a.", "/..", "../"]) {
  const parts = [path.normalize, path.dirname, path.basename, path.extname, path.isAbsolute].map((part) =>
    part(sample),
  );
  console.log(
    JSON.stringify([sample, ...parts, path.parse(sample), path.join(sample, "x"), path.resolve("/r", sample)]),
  );
}
console.log(path.relative("/a/b", "/a/c/d"), path.relative("/a", "/"), path.basename("a/b.ts", ".ts"));
console.log(path.format({ dir: "/a", name: "b", ext: "ts" }), path.format({ root: "/", base: "b" }));
console.log(path.resolve("a") === `${process.cwd()}/a`, require("node:path/posix") === path.posix);

const awkward = "/a b/?#%\\~\n\té😀/";
console.log(pathToFileURL(awkward).href, fileURLToPath(pathToFileURL(awkward)) === awkward, domainToASCII("é.com"));

const mistakes = [
  () => path.join("a", 1),
  () => path.resolve(1, "a"),
  () => path.format(null),
  () => fileURLToPath("http://a/"),
  () => fileURLToPath("file://host/a"),
  () => fileURLToPath("file:///a%2Fb"),
  () => fileURLToPath(1),
];
for (const mistake of mistakes) {
  try {
    console.log(mistake());
  } catch ({ code, message }) {
    console.log(code, message);
  }
}
