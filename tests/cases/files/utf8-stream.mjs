// fs.Utf8Stream gathers, drops, retries, reopens and flushes.
import { once } from "node:events";
import fs from "node:fs";
import { enterScratch, show } from "./support.cjs";

enterScratch();
const contents = (file) => JSON.stringify(fs.readFileSync(file, "utf8"));

for (const sync of [false, true]) {
  const dest = `logs-${sync}/out.log`;
  const stream = new fs.Utf8Stream({ dest, sync, mkdir: true });
  const events = [];
  for (const name of ["ready", "write", "finish", "close"]) stream.on(name, (...args) => events.push(name, ...args));
  console.log(stream.write("one\n"), stream.write("twö\n"));
  stream.end();
  await once(stream, "close");
  console.log(events.join(" "), contents(dest), stream.file);
  await show("too late", () => stream.write("x"));
}

const gathering = new fs.Utf8Stream({ dest: "a.log", minLength: 10, maxLength: 20 });
gathering.on("drop", (data) => console.log("dropped", data.length));
await once(gathering, "ready");
gathering.write("abc");
gathering.write("x".repeat(30));
console.log("gathered", contents("a.log"));
await new Promise((resolve) => gathering.flush(resolve));
gathering.write("def");
gathering.flushSync();
console.log("flushed", contents("a.log"));
fs.renameSync("a.log", "old.log");
gathering.reopen();
await once(gathering, "ready");
gathering.write("new");
gathering.end();
await once(gathering, "close");
console.log("rotated", contents("old.log"), contents("a.log"));

let refusals = 1;
function write(...args) {
  if (refusals-- > 0) process.nextTick(args.at(-1), Object.assign(new Error("busy"), { code: "EAGAIN" }));
  else fs.write(...args);
}
const retryEAGAIN = (error, size, rest) => !console.log("retrying", error.code, size, rest);
const busy = new fs.Utf8Stream({ dest: "b.log", contentMode: "buffer", fs: { write }, retryEAGAIN });
busy.write(Buffer.from("bytes"));
await show("text", () => busy.write("text"));
busy.end();
await once(busy, "close");
console.log(contents("b.log"));

await show("missing", () => once(new fs.Utf8Stream({ dest: "no/c.log" }), "ready"));
for (const options of [1, {}, { fd: 1, contentMode: "x" }, { fd: 1, minLength: 20000 }, { fd: 1, sync: 1 }]) {
  await show("refused", () => new fs.Utf8Stream(options));
}
await show("reopen", () => new fs.Utf8Stream({ fd: 1 }).reopen());
