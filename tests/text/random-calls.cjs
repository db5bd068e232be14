// Makes seeded random calls of the modules that only handle text, and prints each with its outcome on a line.
//
//     random-calls.cjs FAMILY COUNT
const { EventEmitter } = require("node:events");
const path = require("node:path");
const querystring = require("node:querystring");
const readline = require("node:readline");
const { StringDecoder } = require("node:string_decoder");
const url = require("node:url");
const util = require("node:util");
const { below, call, pick, several, textOf } = require("./random.cjs");

function callPath(flavour, makePath) {
  const one = (name) => () => call(flavour, name, below(50) ? makePath() : 1);
  return pick([
    ...["normalize", "isAbsolute", "dirname", "basename", "extname", "parse", "toNamespacedPath"].map(one),
    () => call(flavour, pick(["join", "resolve"]), ...several(3, makePath)),
    () => call(flavour, "relative", makePath(), makePath()),
    () => call(flavour, "basename", makePath(), textOf(["a", ".", "b", ".js"], 2)),
    () => call(flavour, "format", { ...flavour.parse(makePath()), [pick(["base", "dir", "root"])]: undefined }),
  ])();
}

const SEGMENTS = ["/", "/", "/", ".", "..", "a", "b", ".js", "É"];
const WINDOWS_ROOTS = [
  "",
  "",
  "",
  "C:",
  "c:\\",
  "D:/",
  "\\",
  "\\\\host\\share\\",
  "\\\\?\\C:\\",
  "\\\\.\\COM1:",
  "nul:",
];
const windowsPath = () => pick(WINDOWS_ROOTS) + textOf([...SEGMENTS, "\\", "\\", "A", "CON", ":"], 6);
const ORIGINS = [
  "",
  "",
  "",
  "http://",
  "HTTPS://u:p@",
  "//",
  "file:",
  "file:///",
  "mailto:",
  "ws:",
  "javascript:",
  "x://",
];
const URL_PIECES = [
  ...SEGMENTS,
  "a.com",
  "B",
  ":80",
  ":",
  "?",
  "q=1",
  "&",
  "#",
  "@",
  " ",
  "\\",
  "%41",
  "[::1]",
  "'",
  "\t",
];
const someUrl = () => pick(ORIGINS) + textOf(URL_PIECES, 7);
const QUERY_PIECES = ["a", "b", "=", "=", "&", "&", ";", "+", "%20", "%", "%e2%82%ac", "%ff", "é", "😀", "__proto__"];
const queryValue = () => pick([textOf(QUERY_PIECES, 3), 1, 1e21, NaN, true, null, {}, [], ["a b", 2], "\ud800"]);

// biome-ignore format: a table
const KEYS = [
  "a", "b", "ab", " ", "-", "é", "😀", "漢", "\t", "\t", "\r", "\n", "\r\n", "\x7f", "x y\tz", "one.two three",
  ..."abdefhklnpuwy^_".split("").map((letter) => String.fromCharCode(letter.charCodeAt(0) & 31)),
  ..."[A [A [B [C [D [D [H [F [3~ [1;5C [1;5D [3;5~ [3;6~ b f d y \x7f".split(" ").map((code) => `\x1b${code}`),
];

function fakeStream(log, extra) {
  const note = (name) => (value) => log.push(`${name} ${value}`);
  return Object.assign(
    new EventEmitter(),
    { pause() {}, resume() {}, write: note("out"), setRawMode: note("raw") },
    extra,
  );
}

function driveInterface(terminal, inputs) {
  const log = [];
  const input = fakeStream(log);
  const words = ["abacus", "abbey", "", "ba", "B漢"];
  const reader = readline.createInterface({
    input,
    output: fakeStream(log, { columns: pick([undefined, 7, 20]) }),
    terminal,
    prompt: pick(["> ", "\x1b[1m$\x1b[0m ", "two\nrows "]),
    history: several(2, () => pick(words.slice(0, 2))),
    historySize: pick([undefined, 0, 2]),
    removeHistoryDuplicates: below(2) === 0,
    crlfDelay: Infinity,
    completer: pick([undefined, (line) => [words.filter((word) => word.startsWith(line.toLowerCase())), line]]),
  });
  for (const type of ["line", "history", "pause", "resume", "close"])
    reader.on(type, (value) => log.push(`${type} ${value}`));
  for (const data of inputs) {
    if (reader.closed) break;
    const way = below(20);
    if (way === 0) reader.question("? ", (answer) => log.push(`answer ${answer}`));
    if (way === 1) reader.prompt(below(2) === 0);
    if (way === 2) reader.write(data);
    else input.emit("data", data);
    log.push(`${reader.line}@${reader.cursor}`);
  }
  input.emit("end");
  return JSON.stringify([inputs, log]);
}

const families = {
  posix: () => callPath(path.posix, () => textOf(SEGMENTS, 7)),
  win32: () => callPath(path.win32, windowsPath),
  parse: () => call(url, "parse", someUrl(), below(2) === 0, below(2) === 0),
  resolve: () => call(url, pick(["resolve", "resolveObject"]), someUrl(), someUrl()),
  format() {
    const fields = ["protocol", "auth", "host", "hostname", "port", "pathname", "search", "hash", "slashes"];
    const parts = several(6, () => [pick(fields), pick(["http", "file:", "é:/", textOf(URL_PIECES, 2)])]);
    const standard = new URL("https://u:p@bücher.example:1/a?b#c");
    return pick([
      () => call(url, "format", { ...Object.fromEntries(parts), query: pick([null, "x", { a: [1, "b c"] }]) }),
      () => call(url, "format", standard, { [pick(["auth", "fragment", "search", "unicode"])]: below(2) }),
      () => call(url, "urlToHttpOptions", URL.parse(someUrl().replace(/[^\w:/@[\].?#]/g, "")) ?? standard),
      () => call(url, pick(["domainToUnicode", "domainToASCII"]), textOf(["a", ".b", "É", "xn--bcher-kva."], 3)),
    ])();
  },
  files() {
    const windows = below(2) === 0;
    const location =
      pick(["file:///", "file:///C:/", "file://host/", "http://a/"]) + textOf(["a", "/", "%2F", "%5c", "%20"], 3);
    const file = pick(windows ? ["C:\\d", "\\\\host\\share\\", "d"] : ["/", "d"]) + textOf([..."a/\\ #?%~é"], 4);
    if (below(2) === 0) return call(url, "pathToFileURL", file, { windows });
    return call(url, pick(["fileURLToPath", "fileURLToPathBuffer"]), location, { windows });
  },
  querystring() {
    const marks = pick([[], [], [";", ":"], ["&&", "=>"], [null, null, { maxKeys: below(3) }]]);
    return pick([
      () => call(querystring, "parse", textOf(QUERY_PIECES, 9), ...marks),
      () =>
        call(
          querystring,
          "stringify",
          Object.fromEntries(several(3, () => [pick(QUERY_PIECES), queryValue()])),
          ...marks,
        ),
      () => call(querystring, pick(["escape", "unescape"]), textOf(QUERY_PIECES, 5)),
    ])();
  },
  decoder() {
    const decoder = new StringDecoder(pick(["utf8", "utf16le", "base64", "base64url", "hex", "latin1"]));
    const bytes = () =>
      Buffer.from(several(4, () => pick([0x41, 0xc3, 0xa9, 0xe2, 0x82, 0xf0, 0x9f, 0xd8, 0xdc, 0x3d])));
    return `${decoder.encoding} ${several(4, () => call(decoder, below(4) ? "write" : "end", bytes()))}`;
  },
  mime() {
    const pieces = [";", "; ", "=", "a", "B", '"', "\\", " ", "charset=UTF-8", "é", ","];
    const text = pick(["text/plain", " A/B ", "a/", "a", "a /b"]) + textOf(pieces, 7);
    const read = (it) => [`${it}`, it.essence, [...it.params], it.params.get("charset")];
    return call({ read: (given) => read(new util.MIMEType(given)) }, "read", text);
  },
  keys() {
    const input = new EventEmitter();
    const log = [];
    readline.emitKeypressEvents(input);
    input.on("keypress", (...args) => log.push(args));
    input.emit("data", `${textOf([..."\x1b\x1b\x1b[[[O12355;;~$^AaZP\r\x01 é"], 8)}x`);
    return JSON.stringify(log);
  },
  lines: () =>
    driveInterface(
      false,
      several(8, () => textOf(["a", "é", "\n", "\r", "\u2028"], 4)),
    ),
  editing: () =>
    driveInterface(
      true,
      several(25, () => pick(KEYS)),
    ),
};

process.noDeprecation = true;
process.env.TERM = "xterm";
process.cwd = () => "/work/here";
const [family, count] = process.argv.slice(2);
console.log(Array.from({ length: Number(count) }, families[family]).join("\n"));
