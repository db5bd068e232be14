// Saves a note before it waits for the peer to hang up, so it may wait for what is already over.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "missed-goodbye-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const server = net.createServer((socket) => setTimeout(() => socket.end(), 40));
await once(server.listen(0, "127.0.0.1"), "listening");

const client = net.connect(server.address().port, "127.0.0.1").resume();
await fs.writeFile(join(root, "note"), "connected");
await once(client, "close");
server.close();
