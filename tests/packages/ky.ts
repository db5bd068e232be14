// ky: retries with a delay, then times out, over the global fetch.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { once } from "node:events";
import ky from "ky";

let calls = 0;
const server = createServer((req, res) => {
  if (req.url === "/flaky") res.writeHead(++calls < 3 ? 500 : 200).end(JSON.stringify({ calls }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const body = await ky(`${base}/flaky`, { retry: { limit: 3, delay: () => 30 } }).json<{ calls: number }>();
console.log("succeeded on call", body.calls);
await ky(`${base}/hang`, { timeout: 150, retry: 0 }).catch((error: Error) => console.log(error.name));
server.closeAllConnections();
server.close();
