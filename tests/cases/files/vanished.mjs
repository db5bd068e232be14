// A file or folder that goes while it is in use.
import { once } from "node:events";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { enterScratch, show } from "./support.cjs";

const folder = enterScratch("open", "streamed", "listed/a", "globbed/a/1", "globbed/b/2", "current/");

const handle = await fs.promises.open("open", "r+");
fs.unlinkSync("open");
await handle.write("still", 4);
console.log(await handle.readFile("utf8"), (await handle.stat()).nlink);
await handle.close();

const stream = fs.createReadStream("streamed");
fs.unlinkSync("streamed");
await show("stream", () => text(stream));
console.log(stream.destroyed, stream.fd);
await show("write stream", () => once(fs.createWriteStream("gone/file"), "open"));

const dir = await fs.promises.opendir("listed");
fs.rmSync("listed", { recursive: true });
await show("dir", () => Array.fromAsync(dir));

for await (const found of fs.promises.glob("globbed/*/*")) {
  console.log(found);
  fs.rmSync("globbed", { recursive: true });
}

process.chdir("current");
fs.rmdirSync(`${folder}/current`);
await show("in a removed folder", () => fs.promises.writeFile("file", ""));
process.chdir(folder);
