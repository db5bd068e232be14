// FileHandle, Dir, ReadStream and WriteStream: their events, ranges and ends.
import { once } from "node:events";
import fs from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { enterScratch, show } from "./support.cjs";

enterScratch("tree/a/1", "tree/b");
async function eventsOf(stream, use) {
  const events = [];
  for (const name of ["open", "ready", "end", "finish", "error", "close"]) stream.on(name, () => events.push(name));
  use(stream);
  await new Promise((resolve) => stream.on("close", resolve));
  console.log(events.join(" "), stream.bytesRead ?? stream.bytesWritten);
}

await eventsOf(fs.createWriteStream("lines"), (stream) => stream.write("one\r\n") && stream.end("twö\nthree"));
await eventsOf(fs.createWriteStream("lines", { flags: "r+", start: 1 }), (stream) => stream.end("N"));
await eventsOf(fs.createWriteStream("lines", { flags: "wx" }), (stream) => stream.end("x"));
await eventsOf(fs.createReadStream("lines"), (stream) => stream.resume());
await eventsOf(fs.createReadStream("lines"), (stream) => stream.destroy());
await eventsOf(fs.createReadStream("tree"), (stream) => stream.resume());
await eventsOf(fs.createReadStream("lines", { signal: AbortSignal.abort() }), (stream) => stream.resume());
console.log(await fs.createReadStream("lines", { start: 5, end: 8, highWaterMark: 1, encoding: "utf8" }).toArray());
await show("range", () => fs.createReadStream("lines", { start: 5, end: 4 }));

let reads = 0;
const counting = { ...fs, read: (...args) => ++reads && fs.read(...args) };
console.log(await text(fs.createReadStream("lines", { fs: counting, start: 10, highWaterMark: 4 })), reads);

const byLines = await fs.promises.open("lines");
console.log(await Array.fromAsync(byLines.readLines()));
if (byLines.fd >= 0) await once(byLines, "close");
await byLines.close();
await show("closed", () => byLines.stat());

{
  await using handle = await fs.promises.open("lines");
  console.log(JSON.stringify(await text(handle.readableWebStream())));
  await show("locked", () => handle.readableWebStream());
}

const closing = await fs.promises.open("lines");
const reading = closing.readFile("utf8");
await closing.close();
console.log("close waits for", (await reading).length, closing.fd);

await fs.promises.writeFile("parts", Readable.from(["a", Buffer.from("b")]));
await fs.promises.appendFile("parts", ["c", "d"]);
console.log(await (await fs.openAsBlob("parts")).text());
await show("aborted", () => fs.promises.readFile("parts", { signal: AbortSignal.abort() }));

const dir = await fs.promises.opendir("tree", { recursive: true });
console.log((await Array.fromAsync(dir, (entry) => `${entry.parentPath}/${entry.name}`)).sort());
await show("dir", () => dir.read());
console.log(fs.readdirSync("tree", { recursive: true }));

let temporary;
{
  using made = fs.mkdtempDisposableSync("temporary-");
  temporary = made.path;
  console.log(fs.existsSync(temporary));
}
console.log(fs.existsSync(temporary));
