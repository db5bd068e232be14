// The web's interfaces have Node's members, attributes and inspection.
const { inspect } = require("node:util");

function describe(holder, key) {
  const { enumerable, configurable, set, value } = Object.getOwnPropertyDescriptor(holder, key);
  const flags = `${enumerable ? "e" : ""}${configurable ? "c" : ""}${set ? "s" : ""}`;
  return `${key}:${flags}${typeof value === "function" ? value.length : ""}`;
}
const types = [
  Event,
  CustomEvent,
  EventTarget,
  AbortController,
  AbortSignal,
  URL,
  URLSearchParams,
  TextEncoder,
  TextDecoder,
];
for (const { name, prototype } of types) {
  const members = Object.getOwnPropertyNames(prototype).map((key) => describe(prototype, key));
  console.log(name, prototype[Symbol.toStringTag], members.join(" "));
}

const url = new URL("https://user:secret@example.com:8080/path?a=1&b=2#top");
const values = [
  new EventTarget(),
  new AbortController(),
  url,
  url.searchParams.keys(),
  new TextEncoder(),
  new TextDecoder(),
];
for (const value of values) console.log(value, inspect([value], { depth: 0 }));
console.log(inspect(new CustomEvent("a"), { breakLength: 200 }).replace(/timeStamp: [\d.]+/, "timeStamp"));

const exception = new DOMException("late", { name: "TimeoutError", cause: 1 });
console.log(
  exception.code,
  DOMException.TIMEOUT_ERR,
  exception.cause,
  Object.keys(exception),
  exception instanceof Error,
);
console.log(inspect(exception).split("\n")[0], String(new DOMException()), new DOMException("", "toString").code);
