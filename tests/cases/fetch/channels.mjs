// Tracing libraries follow fetch, and add their headers, through undici's diagnostics channels.
import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";
import { serve, show } from "./support/servers.mjs";

const storage = new AsyncLocalStorage();
const seen = new WeakSet();
subscribe("undici:request:create", ({ request }) => {
  seen.add(request);
  console.log("create", request.method, request.path, request.headers.slice(0, 2));
  request.addHeader("traceparent", storage.getStore());
});
subscribe("undici:client:sendHeaders", ({ headers, socket }) =>
  console.log(headers.split("\r")[0], socket.remoteAddress),
);
subscribe("undici:request:bodySent", ({ request }) => console.log("sent", seen.has(request)));
subscribe("undici:request:headers", ({ response }) => console.log(response.statusCode, `${response.headers[0]}`));
subscribe("undici:request:trailers", ({ request, trailers }) => console.log(request.completed, trailers.map(String)));
subscribe("undici:request:error", ({ request, error }) => console.log("error", seen.has(request), error.code));

const origin = await serve((request, response) => {
  if (request.url === "/broken") return request.socket.end();
  response.setHeader("trailer", "sum").write(request.headers.traceparent);
  response.addTrailers({ sum: "1" });
  response.end();
});
for (const path of ["/first?a", "/second", "/broken"]) {
  await storage.run(`trace of ${path}`, () => show(path, async () => (await fetch(origin + path)).text()));
}
