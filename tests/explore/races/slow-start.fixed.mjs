// Starts a service that first reads its settings, and gives it ample time before connecting.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "slow-start-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const path = join(root, "service.sock");
const server = net.createServer((socket) => socket.end("ready"));
async function start() {
  await fs.mkdir(join(root, "state"));
  await fs.writeFile(join(root, "state", "pid"), "1");
  await once(server.listen(path), "listening");
}

await start();
await once(net.connect(path).resume(), "close");
server.close();
