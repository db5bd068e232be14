import { getEventListeners, once } from "node:events";
import { serve, show } from "./support/servers.mjs";

let arrived;
const origin = await serve((request, response) => {
  if (request.url === "/") return;
  if (request.url === "/whole") response.end("whole");
  if (request.url === "/half") response.write("half");
  if (request.url !== "/whole") request.socket.ref();
  arrived?.resolve(response);
});

/** Starts a fetch, and waits until the server has it. */
async function start(path, wrap = (url, init) => [url, init]) {
  arrived = Promise.withResolvers();
  const controller = new AbortController();
  const pending = fetch(...wrap(origin + path, { signal: controller.signal }));
  const served = await arrived.promise;
  return { controller, pending, hungUp: once(served, "close") };
}

await show("before", () => fetch(origin, { signal: AbortSignal.abort() }));
await show("at once", () => {
  const controller = new AbortController();
  const pending = fetch(origin, { signal: controller.signal });
  controller.abort("a string");
  return pending;
});
for (const wrap of [undefined, (url, init) => [new Request(url, init)]]) {
  await show("awaiting the head", async () => {
    const { controller, pending, hungUp } = await start("/silent", wrap);
    controller.abort(new RangeError("mine"));
    await Promise.allSettled([pending, hungUp]);
    return pending;
  });
}
for (const path of ["/half", "/whole"]) {
  await show(`${path}, before reading`, async () => {
    const { controller, pending } = await start(path);
    const response = await pending;
    controller.abort();
    return response.text();
  });
}
await show("between reads", async () => {
  const { controller, pending } = await start("/half");
  const reader = (await pending).body.getReader();
  await reader.read();
  controller.abort();
  return reader.closed;
});
await show("leaving a loop hangs up", async () => {
  const { pending, hungUp } = await start("/half");
  for await (const _chunk of (await pending).body) break;
  return hungUp;
});
await show("listeners that are left", async () => {
  const { signal } = new AbortController();
  for (let count = 0; count < 5; count++) await (await fetch(`${origin}/whole`, { signal })).text();
  await new Promise(setImmediate);
  return getEventListeners(signal, "abort").length;
});
await show("a request's own signal", () => {
  const controller = new AbortController();
  const request = new Request(origin, { signal: controller.signal });
  const heard = [];
  request.signal.onabort = () => heard.push("heard");
  const followers = [request, request.clone(), new Request(request), new Request(request, { signal: null })];
  controller.abort("why");
  return [request.signal === controller.signal, heard, followers.map(({ signal }) => signal.reason)];
});
await show("no signal", () => fetch(origin, { signal: {} }));
