// Prints what seeded random calls of Buffer's functions do, odd arguments included: `FILE SEED COUNT`.
const { isAscii, isUtf8 } = require("node:buffer");

let state = Number(process.argv[2]) * 7919 + 1;
function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}
const pick = (choices) => choices[below(choices.length)];
const several = (most, make) => Array.from({ length: below(most + 1) }, make);

// Each of these gives the source text of an argument.
const ODD = [
  "undefined",
  "null",
  "NaN",
  "-1",
  "-0",
  "1.5",
  "-2.5",
  "Infinity",
  "-Infinity",
  "true",
  "'2'",
  "''",
  "({})",
  "[]",
  "2 ** 32",
  "2 ** 53",
];
const PIECES = [
  "a",
  "b",
  "ab",
  "0f",
  "Z",
  "=",
  "==",
  "-",
  "_",
  "+",
  "/",
  " ",
  "\n",
  "\0",
  "é",
  "ÿ",
  "€",
  "š",
  "😀",
  "\ud800",
  "YWJj",
];
const ENCODINGS = ["utf8", "UTF-8", "utf16le", "ucs2", "latin1", "binary", "ascii", "hex", "base64", "base64url"];
const BYTES = [0, 1, 97, 97, 98, 0x7f, 0x80, 0xa9, 0xac, 0x82, 0xc3, 0xe2, 0xed, 0xf0, 0x9f, 0xff];

const oddly = (usual) => () => (below(6) === 0 ? pick(ODD) : usual());
const index = oddly(() => `${below(14) - 2}`);
const size = () => pick([`${below(9)}`, `${below(9)}`, ...ODD.slice(0, -2)]);
const encoding = oddly(() => (below(20) === 0 ? "'nope'" : `'${pick(ENCODINGS)}'`));
const text = oddly(() => JSON.stringify(several(5, () => pick(PIECES)).join("")));
const list = (most = 12) => `[${several(most, () => pick(BYTES))}]`;
const buffer = () => (below(4) === 0 ? `Buffer.from(${list()}).subarray(1)` : `Buffer.from(${list()})`);
const view = () => `new ${pick(["Uint8Array", "Uint8Array", "Uint16Array"])}(${list(4)})`;
const bytes = oddly(() => pick([buffer, view, () => `Buffer.from(${list(2)})`])());
const pattern = () => pick([text, bytes, () => `${pick([...BYTES, 353])}`])();
const number = oddly(() =>
  `${pick(["", "-"])}${pick([below(300), `2 ** ${below(50)}`, `2 ** ${below(7) * 8 + 7} - 1`])}`.replace(
    /^-(.*)/,
    "-($1)",
  ),
);
const bigint = oddly(() => `${pick(["", "-"])}(2n ** ${pick([3, 40, 63, 64])}n - ${below(2)}n)`);
const indexOrEncoding = () => (below(4) === 0 ? encoding() : index());
// Node aborts if this is neither a number nor a string.
const searchEnd = () =>
  pick([`${below(14) - 2}`, `${below(14)}`, "undefined", "NaN", "Infinity", "1.5", `"${pick(ENCODINGS)}"`]);
const source = () =>
  pick([
    text,
    text,
    list,
    bytes,
    () => `new Uint8Array(${list()}).buffer`,
    () => `new String(${text()})`,
    () => `${buffer()}.toJSON()`,
    () => `({ length: ${size()} })`,
  ])();

const STATICS = {
  "Buffer.from": [source, indexOrEncoding, index],
  "Buffer.alloc": [size, pattern, encoding],
  "Buffer.byteLength": [source, encoding],
  "Buffer.compare": [bytes, bytes],
  "Buffer.concat": [oddly(() => `[${several(3, bytes)}]`), size],
  "Buffer.copyBytesFrom": [bytes, index, index],
  "Buffer.isEncoding": [encoding],
  isAscii: [bytes],
  isUtf8: [bytes],
};
const METHODS = {
  toString: [encoding, index, index],
  write: [text, indexOrEncoding, indexOrEncoding, encoding],
  fill: [pattern, indexOrEncoding, indexOrEncoding, encoding],
  indexOf: [pattern, indexOrEncoding, searchEnd, encoding],
  lastIndexOf: [pattern, indexOrEncoding, searchEnd, encoding],
  includes: [pattern, indexOrEncoding, searchEnd, encoding],
  copy: [() => `(other = ${bytes()})`, index, index, index],
  compare: [bytes, index, index, index, index],
  equals: [bytes],
  subarray: [index, index],
  slice: [index, index],
  swap16: [],
  swap32: [],
  swap64: [],
  toJSON: [],
  inspect: [],
};
const METHOD_NAMES = Object.keys(Buffer.prototype).sort();

function numberCall() {
  const name = pick(METHOD_NAMES.filter((each) => /^(read|write)./.test(each)));
  const value = name.startsWith("read") ? [] : [name.includes("Big") ? bigint : number];
  return [name, [...value, index, size]];
}

function encodingCall() {
  const name = pick(METHOD_NAMES.filter((each) => /(Slice|Write)$/.test(each)));
  return [name, name.endsWith("Write") ? [text, index, index] : [index, index]];
}

function randomCall() {
  const named = (table, prefix) => () => pick(Object.entries(table).map(([name, makers]) => [prefix + name, makers]));
  const onBuffer = (call) => () => call().map((part, at) => (at === 0 ? `self.${part}` : part));
  const methods = named(METHODS, "self.");
  const [callee, makers] = pick([
    named(STATICS, ""),
    methods,
    methods,
    methods,
    onBuffer(numberCall),
    onBuffer(encodingCall),
  ])();
  const count = Math.max(below(makers.length + 1), below(makers.length + 1));
  return `${callee}(${makers
    .slice(0, count)
    .map((make) => make())
    .join(", ")})`;
}

function show(value) {
  if (ArrayBuffer.isView(value)) return `${value.constructor.name}(${Array.from(value)})`;
  return typeof value === "object" || typeof value === "string"
    ? JSON.stringify(value)
    : `${Object.is(value, -0) ? "-0" : value}`;
}

const lines = [];
for (let count = Number(process.argv[3]); count > 0; count--) {
  const code = `self = ${buffer()}, result = ${randomCall()}`;
  let outcome;
  try {
    outcome = new Function("isAscii", "isUtf8", `let self, other, result; ${code}; return [result, self, other];`)(
      isAscii,
      isUtf8,
    ).map(show);
  } catch (error) {
    // An error with no code is the engine's own, in its own words.
    outcome = error.code ? [error.name, error.code, JSON.stringify(error.message)] : [error.name];
  }
  lines.push(`${code} => ${outcome.join(" ")}`);
}
console.log(lines.join("\n"));
