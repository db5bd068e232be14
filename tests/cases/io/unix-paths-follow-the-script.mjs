// A Unix socket's file is made in the script's working directory, with the script's umask.
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";

const folder = mkdtempSync(`${tmpdir()}/unix-`);
process.chdir(folder);
for (const mask of [0o077, 0o002]) {
  process.umask(mask);
  const server = createServer((socket) => socket.end("hello")).listen("door");
  await once(server, "listening");
  console.log(server.address(), (statSync(`${folder}/door`).mode & 0o777).toString(8));
  for (const path of ["./door", `${folder}/door`]) console.log(`${await connect(path).toArray()}`);
  await once(server.close(), "close");
}
console.log(readdirSync(folder), (await once(connect("door"), "error"))[0].message);
rmdirSync(folder);
