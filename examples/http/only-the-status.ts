// A script that looks at a response's status, and does not end.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((_request, response) => response.write("event: hello\n\n"));
server.on("connection", (socket) => socket.unref());
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/events?token=secret`;

export const response = await fetch(url);
console.log(response.status);
