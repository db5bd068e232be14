// Does seeded random file operations in a scratch folder, and prints each with its outcome on a line.
//
//     random-operations.cjs sync|callback|promise PROGRAMS
//
// What it prints does not depend on the user or the file system: the owner keeps every permission, and listings whose
// order is the system's are sorted. No link's target has "..", so nothing leads out of the scratch folder.
const fs = require("node:fs");
const os = require("node:os");
const { inspect } = require("node:util");

const OPERATIONS_IN_A_PROGRAM = 40;
const NEVER_OPEN = 9999;

let state = 1;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 8) % limit;
}
const pick = (items) => items[below(items.length)];
const someOf = (choices) =>
  Object.fromEntries(Object.entries(choices).flatMap(([name, make]) => (below(2) ? [[name, make()]] : [])));

const odd = () => pick([undefined, null, -1, 1.5, NaN, 2 ** 53, "", "odd", "a\0", true, {}, [], 5n]);
/** An operation has at most one, since Node's forms do not agree on which fault to name first. */
let hasOddArgument = false;
function orOdd(value) {
  if (hasOddArgument || below(20)) return value;
  hasOddArgument = true;
  return odd();
}
const flag = () => orOdd(below(3) > 0);
const NAMES = ["file", "folder", "link", "new", "other", "é"];
function plainPath() {
  return below(3) ? pick(NAMES) : `${pick(["folder", "folder", "link", "new", "file"])}/${pick(NAMES)}`;
}
function path() {
  const text = plainPath();
  if (below(6)) return text;
  return pick([Buffer.from(text), `./${text}`, `${text}/`, `folder/../${text}`, `${text}/new/new`, "x".repeat(300)]);
}
const data = () => pick(["", "text", "ünï\n", "00ff", Buffer.from("bytes"), new Uint16Array([0x6261, 0x6463])]);
const encoding = () => orOdd(pick(["utf8", "latin1", "hex", "base64", "utf16le", "buffer"]));
const flags = () => pick(["r", "r+", "r+", "w", "w+", "w+", "wx", "a", "a+", "ax+", fs.constants.O_RDWR]);
const mode = () => pick([0o700, 0o755, 0o777, "750"]);
const small = () => below(7);
const position = () => pick([null, small(), small()]);
const writing = () => someOf({ encoding, flag: flags, mode, flush: () => orOdd(false) });
const tree = () => someOf({ recursive: flag, force: flag });

const BY_PATH = {
  access: () => [path(), pick([undefined, 0, 4, 6])],
  appendFile: () => [path(), data(), writing()],
  chmod: () => [path(), mode()],
  chown: () => [path(), -1, -1],
  copyFile: () => [path(), path(), pick([undefined, 0, 1])],
  cp: () => [plainPath(), pick(["copy", "new/copy", plainPath()]), { ...tree(), verbatimSymlinks: flag() }],
  lchown: () => [path(), -1, -1],
  link: () => [path(), path()],
  lstat: () => [path(), someOf({ bigint: flag, throwIfNoEntry: flag })],
  lutimes: () => [path(), small(), new Date(5000)],
  mkdir: () => [path(), pick([undefined, mode(), someOf({ recursive: flag, mode })])],
  open: () => [path(), flags(), mode()],
  opendir: () => [path(), someOf({ bufferSize: () => 1 + small() })],
  readdir: () => [path(), someOf({ withFileTypes: flag, encoding })],
  readFile: () => [path(), pick([undefined, encoding(), someOf({ encoding, flag: () => pick(["r", "r+", "a+"]) })])],
  readlink: () => [path(), encoding()],
  realpath: () => [path()],
  rename: () => [path(), path()],
  rm: () => [plainPath(), tree()],
  rmdir: () => [path()],
  stat: () => [path(), someOf({ bigint: flag, throwIfNoEntry: flag })],
  symlink: () => [plainPath(), path()],
  truncate: () => [path(), small()],
  unlink: () => [path()],
  utimes: () => [path(), "1.5", small()],
  writeFile: () => [path(), data(), pick([undefined, encoding(), writing()])],
};

const range = () => pick([[], [small(), small(), position()], [someOf({ offset: small, length: small, position })]]);

/** Each with its name on a FileHandle. */
const BY_DESCRIPTOR = {
  close: ["close", () => []],
  fchmod: ["chmod", () => [mode()]],
  fchown: ["chown", () => [-1, -1]],
  fstat: ["stat", () => [someOf({ bigint: flag })]],
  ftruncate: ["truncate", () => [small()]],
  futimes: ["utimes", () => [small(), small()]],
  read: ["read", () => [Buffer.alloc(8), ...range()]],
  readFile: ["readFile", () => [pick([undefined, "utf8", "hex"])]],
  readv: ["readv", () => [[Buffer.alloc(2), Buffer.alloc(3)], position()]],
  write: ["write", () => (below(2) ? [Buffer.from("12345678"), ...range()] : ["abcd", position(), encoding()])],
  writeFile: ["writeFile", () => [data()]],
  writev: ["writev", () => [[Buffer.from("v"), Buffer.from("w")], position()]],
};

const FORMS = {
  sync: (name, args) => fs[`${name}Sync`](...args),
  callback: (name, args) =>
    new Promise((resolve, reject) => {
      try {
        fs[name](...args, (error, result) => (error ? reject(error) : resolve(result)));
      } catch (error) {
        reject(Object.assign(error, { isThrownAtOnce: true }));
      }
    }),
  promise: (name, args) => fs.promises[name](...args),
};

function describe(value) {
  if (Array.isArray(value)) return value.map(describe);
  if (value instanceof fs.Dirent) return [value.name, value.parentPath, value.isFile(), value.isSymbolicLink()];
  if (value instanceof fs.Dir) {
    const names = [];
    for (let entry = value.readSync(); entry; entry = value.readSync()) names.push(entry.name);
    value.closeSync();
    return names.sort();
  }
  if (value?.mtime) return [value.constructor.name, value.mode, value.isFile() && [value.size, value.nlink]];
  return value;
}

function snapshot(folder) {
  return fs.readdirSync(folder).map((name) => {
    const entry = `${folder}/${name}`;
    const status = fs.lstatSync(entry);
    if (status.isSymbolicLink()) return [name, fs.readlinkSync(entry)];
    return [name, status.mode, status.isDirectory() ? snapshot(entry) : fs.readFileSync(entry, "hex")];
  });
}

const writeOnly = new Set();
const show = (value) => inspect(value, { depth: null, breakLength: Infinity, compact: true, sorted: true });

/** Whether it has a loop of links, or goes on past a file. */
function leadsNowhere(given) {
  try {
    return !fs.statSync(given);
  } catch (error) {
    return error.code === "ELOOP" || error.code === "ENOTDIR";
  }
}

/** Where Node 26 crashes, hides a failure, ignores an argument, or opens a file before it checks the others. */
function isFaultOfNode(name, args, file) {
  if (/^(read|write|append)File$/.test(name)) {
    if (file === undefined) return args[0] === -1;
    return file === NEVER_OPEN || args[0] === "" || (name === "readFile" && writeOnly.has(file));
  }
  if (name === "read") return args.length > 2 ? typeof args[1] === "object" : args.length === 2 && !args[1];
  if (name === "write") return typeof args[0] === "string" && args.length > 3;
  if (name === "truncate") return hasOddArgument && args[0] !== "file";
  if (name === "opendir") return hasOddArgument && args[0] !== "folder";
  if (name === "cp") return args.slice(0, 2).some(leadsNowhere);
  return name.endsWith("stat") && args.at(-1) === null;
}

async function operate(form, open) {
  const byDescriptor = below(3) === 0 && (open.length > 0 || form !== "promise");
  hasOddArgument = false;
  const name = pick(Object.keys(byDescriptor ? BY_DESCRIPTOR : BY_PATH));
  const args = (byDescriptor ? BY_DESCRIPTOR[name][1] : BY_PATH[name])().map(orOdd);
  const index = below(open.length || 1);
  if (isFaultOfNode(name, args, byDescriptor ? (open[index] ?? NEVER_OPEN) : undefined)) return "";
  const shown = `${byDescriptor ? `#${index} ` : ""}${name} ${show(args)}`;
  try {
    let result;
    if (!byDescriptor) result = await FORMS[form](name, args);
    else if (form === "promise") result = await open[index][BY_DESCRIPTOR[name][0]](...args);
    else result = await FORMS[form](name, [open[index] ?? NEVER_OPEN, ...args]);
    if (name === "open") {
      writeOnly[/^[wa]x?$/.test(args[1]) ? "add" : "delete"](result);
      result = open.push(result);
    }
    // A handle that is closed may go on being used, but a number may be given out again.
    if (name === "close" && form !== "promise") open.splice(index, 1);
    return `${shown} ${show(describe(result))} ${name.startsWith("read") && byDescriptor ? show(args[0]) : ""}`;
  } catch (error) {
    return `${shown} ${error.name} ${error.code ? `${error.message} ${show({ ...error })}` : ""}`;
  }
}

async function runProgram(form, folder) {
  fs.mkdirSync(`${folder}/folder`, { recursive: true });
  process.chdir(folder);
  fs.writeFileSync("file", "some contents");
  fs.writeFileSync("folder/other", "more");
  fs.symlinkSync(pick(["file", "folder", "link", "nothing"]), "link");
  const open = [await FORMS[form]("open", ["file", "r+"])];
  const lines = [];
  writeOnly.clear();
  for (let count = 0; count < OPERATIONS_IN_A_PROGRAM; count++) lines.push(await operate(form, open));
  for (const file of open) await (form === "promise" ? file.close() : fs.closeSync(file));
  return [...lines, show(snapshot("."))].join("\n");
}

async function main(form, programs) {
  const scratch = fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/random-files-`));
  process.noDeprecation = true;
  process.umask(0o022);
  try {
    for (let seed = 1; seed <= programs; seed++) {
      state = Math.imul(seed, 2654435761);
      const output = await runProgram(form, `${scratch}/${seed}/in/here`);
      console.log(`program ${seed}\n${output.replaceAll(scratch, "SCRATCH")}`);
    }
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

main(process.argv[2], Number(process.argv[3]));
