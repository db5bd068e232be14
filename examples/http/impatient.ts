// A server that starts its answer and never finishes it, and two clients.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((_request, response) => response.write("The first half"));
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/report`;

async function download(signal?: AbortSignal): Promise<void> {
  const start = Date.now();
  try {
    const response = await fetch(url, { signal });
    console.log(await response.text());
  } catch (error) {
    console.log(`${(Date.now() - start) / 1000} s: ${(error as Error).cause ?? error}`);
  }
}

await Promise.all([download(), download(AbortSignal.timeout(30_000))]);
server.close();
