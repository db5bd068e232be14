// A body acts the same whether or not its stream has been asked for.
import { serve, show } from "./support/servers.mjs";

const origin = await serve((request, response) => {
  if (request.url === "/echo") return request.pipe(response.setHeader("content-type", request.headers["content-type"]));
  if (request.url === "/empty") return response.writeHead(204).end();
  response.setHeader("set-cookie", ["a=1", "b=2"]).setHeader("X-Twice", ["1", "2"]).end('\ufeff{"a":"é"}');
});

const makers = {
  fetched: () => fetch(origin),
  made: () => new Response('\ufeff{"a":"é"}'),
  request: () => new Request(origin, { method: "POST", body: '\ufeff{"a":"é"}' }),
};
for (const [kind, make] of Object.entries(makers)) {
  const check = (label, action) => show(`${kind}, ${label}`, async () => action(await make()));
  await check("json", (it) => it.json());
  await check("buffer", async (it) => (await it.arrayBuffer()).byteLength);
  await check("twice", async (it) => [await it.text(), await it.text()]);
  await check("stream after text", async (it) => [await it.text(), it.bodyUsed, it.body.locked, it.body === it.body]);
  await check("text after stream", async (it) => [it.body.locked, it.bodyUsed, await it.text(), it.bodyUsed]);
  await check("locked", (it) => it.body.getReader() && it.text());
  await check("cancelled", async (it) => [await it.body.cancel(), it.bodyUsed]);
  await check("clone", async (it) => {
    const copy = it.clone();
    (await copy.bytes()).fill(0);
    return [it.bodyUsed, await it.text()];
  });
  await check("late clone", async (it) => (await it.text()) && it.clone());
  await check("own buffer", async (it) => {
    const reader = it.body.getReader({ mode: "byob" });
    const sizes = [];
    for (let step; !step?.done; sizes.push(step.value.length)) step = await reader.read(new Uint8Array(8));
    return sizes;
  });
  await check("text stream", async (it) => (await Array.fromAsync(it.textStream())).join(""));
  await check("structured clone", (it) => structuredClone(it));
}

await show("headers", async () => {
  const { headers } = await fetch(origin);
  return JSON.stringify([headers.getSetCookie(), headers.get("x-twice")]);
});
await show("headers are fixed", async () => (await fetch(origin)).headers.set("a", "b"));
await show("no body", async () => [
  (await fetch(`${origin}/empty`)).body,
  (await fetch(origin, { method: "HEAD" })).body,
]);
await show("a request is used up", async () => {
  const request = new Request(`${origin}/echo`, { method: "POST", body: "sent" });
  const response = await fetch(request);
  console.log(await response.text(), request.bodyUsed);
  return fetch(request);
});
await show("form", async () => {
  const body = new FormData();
  body.append("é", "text");
  body.append("file", new Blob([new Uint8Array(200_000)]), "zeros.bin");
  const form = await (await fetch(`${origin}/echo`, { method: "POST", body })).formData();
  return [form.get("é"), form.get("file").name, form.get("file").size, form.get("file") instanceof File];
});
await show("not bytes", () => new Response(ReadableStream.from(["text"])).text());
console.log(Response.json({ a: 1 }, { status: 201 }), new Request("http://host/", { headers: { a: "b" } }));
