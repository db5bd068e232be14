// flags: --clock virtual
// Under virtual time a file read and a fetch from the script's own server finish before a one-minute deadline.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import http from "node:http";

const server = http.createServer((_request, response) => createReadStream(import.meta.filename).pipe(response));
await once(server.listen(0, "127.0.0.1"), "listening");

const start = Date.now();
const deadline = setTimeout(() => console.log("the deadline won"), 60_000);
const response = await fetch(`http://127.0.0.1:${server.address().port}/`, { signal: AbortSignal.timeout(60_000) });
console.log("first line:", (await response.text()).split("\n")[0]);
console.log("under ten seconds", Date.now() - start < 10_000);
clearTimeout(deadline);
server.close();
server.closeAllConnections();
