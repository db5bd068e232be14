// Every form of the `stdio` option.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, createWriteStream, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { closed, textOf } from "./support/helpers.mjs";

const folder = mkdtempSync(`${tmpdir()}/children-`);
const shell = (command, stdio) => spawn("sh", ["-c", command], { stdio });

for (const stdio of [undefined, "overlapped", "ignore", "inherit", [], [null, "ignore", 2, "pipe", null, -1]]) {
  const child = spawn("true", { stdio: structuredClone(stdio) });
  console.log(stdio, child.stdio.map(Boolean), await closed(child));
}

await closed(shell("echo inherited", "inherit"));
await closed(shell("echo by its stream", [process.stdin, process.stdout, process.stderr]));
await closed(shell("echo crossed over >&2", [0, 2, 1]));
console.log(await textOf(shell("cat; readlink /proc/$$/fd/2", ["ignore", "pipe", "ignore"]).stdout));

const extra = shell('read -r line <&4; echo "$line back" >&4; ls /proc/$$/fd', [0, "pipe", 2, "ignore", "pipe"]);
extra.stdio[4].write("there and\n");
console.log(await Promise.all([textOf(extra.stdio[4]), textOf(extra.stdout)]));

const fd = openSync(`${folder}/log`, "a");
await closed(shell("echo by descriptor; echo both >&2", ["ignore", fd, fd]));
closeSync(fd);
const file = createWriteStream(`${folder}/log`, { flags: "a" });
await once(file, "open");
await closed(shell("echo by file stream", ["ignore", file, "ignore"]));
file.close();
console.log(readFileSync(`${folder}/log`, "utf8"));

const producer = spawn("seq", ["100000"]);
console.log("a pipeline:", await textOf(spawn("wc", ["-l"], { stdio: [producer.stdout, "pipe", "inherit"] }).stdout));
producer.stdout.destroy();

const server = createServer({ pauseOnConnect: true }, (socket) => {
  spawn("tr", ["a-z", "A-Z"], { stdio: [socket, socket, "inherit"] });
  socket.destroy();
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(await textOf(connect(server.address().port, "127.0.0.1").end("over a socket")));
server.close();

const copier = spawn("cat");
const large = "0123456789".repeat(300_000);
console.log("room for more:", copier.stdin.write(large));
copier.stdin.end();
console.log("copied whole:", (await textOf(copier.stdout)) === large);

const deaf = shell("exec <&-; echo closed; exec sleep 60");
await once(deaf.stdout, "data");
deaf.stdin.write("unheard");
console.log((await once(deaf.stdin, "error"))[0].code);
deaf.kill();

rmSync(folder, { recursive: true });
