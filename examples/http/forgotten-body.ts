// A request whose response nobody reads. --explain finds it.
import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((_, response) => response.end("a".repeat(20_000_000)));
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/report?token=secret`;
get(url, (response) => console.log(response.statusCode));
