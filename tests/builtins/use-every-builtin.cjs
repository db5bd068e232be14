// Uses each lazily loaded built-in for the first time, after the sabotage that the first argument names.
// What it prints must not depend on that, so the script itself calls no method of the standard classes.
const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { Error, String, Uint8Array } = globalThis;
const samples = { map: new Map([["a", [1]]]), set: new Set([1]), date: new Date(0), promise: Promise.resolve(1) };
const finish = (async function* () {})().return;
const promisePrototype = Promise.prototype;
const originalThen = getOwnPropertyDescriptor(promisePrototype, "then");
const longText = "x".repeat(80);

function forEachMethod(visit) {
  const holders = [Array, Date, Function, Map, Promise, Set].flatMap((type) => [type, type.prototype]);
  for (let index = 0; index < holders.length; index++) {
    const keys = ownKeys(holders[index]);
    for (let at = 0; at < keys.length; at++) {
      const { value, configurable } = getOwnPropertyDescriptor(holders[index], keys[at]);
      if (typeof value === "function" && configurable && keys[at] !== "constructor") visit(holders[index], keys[at]);
    }
  }
}

function forbid(holder, key) {
  function value() {
    throw new Error(`called the patched ${String(key)}`);
  }
  defineProperty(holder, key, { value });
}

/** Spares only those that the script needs and that no module exports. */
function deleteGlobals() {
  const global = globalThis;
  for (const name of ownKeys(global)) {
    if (!/^(AbortController|atob|btoa|EventTarget|structuredClone)$/.test(String(name))) deleteProperty(global, name);
  }
}

function spy() {
  const { keys } = Object;
  const called = require("./spies.cjs").spyOnEverything();
  process.on("exit", () => keys(called).length > 0 && log("called:", keys(called)));
}

const SABOTAGE = {
  nothing() {},
  "patch-methods": () => forEachMethod(forbid),
  "delete-globals": deleteGlobals,
  spy,
};
SABOTAGE[process.argv[2]]();

const console = require("node:console");
const { log } = console;

function printFailure(run) {
  try {
    run();
  } catch (error) {
    log(error.code, error.message);
  }
}

function useConsole() {
  log("%s %d %o", "text", 1, [samples], samples, new Uint8Array(2), class Named {}, longText);
  console.group("group");
  console.table([{ a: 1, b: [2] }]);
  console.table(samples.map);
  console.count();
  console.groupEnd();
}

async function useUtil() {
  const util = require("node:util");
  log(util.inspect(samples, { sorted: true, colors: true }), util.types.isMap(samples.map));
  log(util.styleText(["bold", "red"], "text", { validateStream: false }), util.inspect(new Error("shown")).length > 0);
  log(util.parseArgs({ args: ["-ab", "1"], options: { a: { type: "boolean" }, b: { type: "string" } } }));
  log(await util.promisify((value, done) => done(null, value))(1));
  log(await util.promisify(util.callbackify(async (value) => value))(2));
  log(util.deprecate(() => 3, "old")());
  const controller = new AbortController();
  const aborted = util.aborted(controller.signal, samples);
  controller.abort();
  log((await aborted).type);
}

async function useAssert() {
  const assert = require("node:assert/strict");
  assert.deepEqual(structuredClone([samples.map, samples.set, samples.date]), [samples.map, samples.set, samples.date]);
  printFailure(() => assert.deepEqual({ list: [1, 2] }, { list: [1, 3] }));
  printFailure(() => assert.throws(() => assert.fail("one"), { message: /two/ }));
  await assert.rejects(async () => assert.ok(false), { code: "ERR_ASSERTION" });
}

async function useEvents() {
  const { EventEmitter, on, once } = require("node:events");
  const { setInterval, setTimeout } = require("node:timers/promises");
  const emitter = new EventEmitter();
  const heard = once(emitter, "data");
  const stream = on(emitter, "data");
  emitter.emit("data", 1);
  log(await heard, await stream.next(), new EventTarget());
  log(await setTimeout(1, "slept"), await apply(finish, setInterval(1, "beat", { ref: false }), []));
}

function useBytes() {
  const { Buffer } = require("node:buffer");
  const { StringDecoder } = require("node:string_decoder");
  const { TextDecoder, TextEncoder } = require("node:util");
  const bytes = Buffer.concat([Buffer.from("é"), Buffer.from("4142", "hex"), Buffer.from([67])]);
  log(bytes, bytes.toString("base64"), bytes.toString("latin1"), bytes.toJSON(), new StringDecoder().end(bytes));
  log(new TextDecoder().decode(new TextEncoder().encode("é")), new TextDecoder("shift_jis").decode(bytes));
  log(atob(btoa("text")));
}

function usePaths() {
  const path = require("node:path");
  const { URL, URLSearchParams, pathToFileURL } = require("node:url");
  log(path.join("a", "..", "b"), path.parse("/a/b.c"), path.relative("/a", "/b"), pathToFileURL("/a b").href);
  const url = new URL("../c?b=2&a=1", "https://bücher.example/a/b");
  url.searchParams.sort();
  log(url, new URLSearchParams([["a", "b"]]));
}

async function useStreams() {
  const { PassThrough, Readable, Writable } = require("node:stream");
  const { pipeline } = require("node:stream/promises");
  const source = new Readable({ read() {} });
  source.push("chunk");
  source.push(null);
  await pipeline(source, new PassThrough(), new Writable({ write: (chunk, _encoding, done) => done(log(chunk)) }));
}

async function useWebStreams() {
  const { Blob, File } = require("node:buffer");
  const { TextDecoderStream, TransformStream, WritableStream } = require("node:stream/web");
  const { compose, Readable } = require("node:stream");
  const { text } = require("node:stream/consumers");
  const file = structuredClone(new File(["one ", new Blob(["chunk"])], "name", { lastModified: 1 }));
  const decoded = file.slice(1).stream().pipeThrough(new TextDecoderStream());
  const mapped = Readable.fromWeb(decoded).map((chunk) => chunk);
  const branches = Readable.toWeb(compose(mapped, new TransformStream())).tee();
  await branches[0].pipeTo(new WritableStream({ write: (chunk) => log(chunk) }));
  log(file, await text(branches[1]), await file.text());
}

/** The Streams Standard resolves promises with promises, for which the engine itself calls `then`. */
async function useWebStreamsWithThen() {
  const sabotaged = getOwnPropertyDescriptor(promisePrototype, "then");
  defineProperty(promisePrototype, "then", originalThen);
  await useWebStreams();
  defineProperty(promisePrototype, "then", sabotaged);
}

async function useSockets() {
  const { once } = require("node:events");
  const net = require("node:net");
  const process = require("node:process");
  const server = net.createServer((socket) => socket.pipe(socket)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = net.connect(server.address().port, "localhost").setTimeout(60_000);
  client.write("one ");
  client.end("chunk\n");
  await once(
    client.on("data", (data) => process.stdout.write(data)),
    "close",
  );
  await once(server.close(), "close");
  await once(process.stdin.resume(), "end");
  log(net.isIP("::1"), client.bytesWritten);
}

function useDiagnostics() {
  const { tracingChannel } = require("node:diagnostics_channel");
  const { performance } = require("node:perf_hooks");
  const traced = tracingChannel("work");
  traced.subscribe({ end: log });
  traced.traceSync(() => 1);
  performance.mark("start", { startTime: 1 });
  log(performance.measure("span", { start: "start", end: 3 }).duration, performance.getEntriesByType("mark"));
}

async function useCrypto() {
  const crypto = require("node:crypto");
  log(crypto.createHash("md5").update("a").update("b").digest("hex"), crypto.createHmac("md5", "k").digest());
  log(crypto.scryptSync("p", "s", 4, { N: 2 }), crypto.randomUUID().length, crypto.randomInt(1));
  const key = await crypto.subtle.importKey("raw", new Uint8Array(1), { name: "HMAC", hash: "SHA-1" }, true, ["sign"]);
  log(await crypto.subtle.sign("HMAC", key, new Uint8Array(1)), await crypto.subtle.exportKey("jwk", key));
}

async function useZlib() {
  const zlib = require("node:zlib");
  log(await require("node:stream/consumers").text(zlib.createGunzip().end(zlib.gzipSync(longText))));
  printFailure(() => zlib.brotliDecompressSync("not compressed at all", { params: { 0: 1 } }));
}

async function main() {
  const uses = [
    useConsole,
    useUtil,
    useAssert,
    useEvents,
    useBytes,
    usePaths,
    useStreams,
    useWebStreamsWithThen,
    useSockets,
    useDiagnostics,
    useCrypto,
    useZlib,
  ];
  for (let index = 0; index < uses.length; index++) await uses[index]();
  log("done");
}
main();
