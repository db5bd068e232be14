// flags: --profile app
// A script's unref() releases nothing in this profile, yet a connection that is only kept for later is not pending.
import { once } from "node:events";
import http from "node:http";
import { serve } from "./support/servers.mjs";

const origin = await serve((_request, response) => response.end());
const sockets = () => process.getActiveResourcesInfo().filter((kind) => kind === "TCPSocketWrap").length;

await fetch(origin);
console.log("the server's end of fetch's connection:", sockets());
const again = fetch(origin);
console.log("both ends, while it is in use:", sockets());
await again;

http.get(origin, (response) => response.resume());
await once(http.globalAgent, "free");
console.log("and the server's end of the agent's:", sockets());
Script.exit();
